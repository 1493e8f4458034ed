/* Describes each device, and checks that a kernel on it sees what the driver reports. */

#include "support.h"

#define QUERY(device, name, value)                                                                 \
  CHECK(clGetDeviceInfo(device, name, sizeof(value), &(value), NULL))

static void print_text(cl_device_id device, const char* label, cl_device_info name) {
  char text[1024];
  QUERY(device, name, text);
  printf("  %-20s%s\n", label, text);
}

static void print_number(const char* label, unsigned long long value, const char* unit) {
  printf("  %-20s%llu%s\n", label, value, unit);
}

static void describe(cl_device_id device) {
  const Session session = open_session(device, "probe.cl", "probe");
  cl_uint units, address_bits;
  size_t group_size;
  cl_ulong global_size, local_size;
  QUERY(device, CL_DEVICE_MAX_COMPUTE_UNITS, units);
  QUERY(device, CL_DEVICE_ADDRESS_BITS, address_bits);
  QUERY(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, group_size);
  QUERY(device, CL_DEVICE_GLOBAL_MEM_SIZE, global_size);
  QUERY(device, CL_DEVICE_LOCAL_MEM_SIZE, local_size);
  printf("%s\n", session.device_name);
  print_text(device, "Vendor", CL_DEVICE_VENDOR);
  print_text(device, "Version", CL_DEVICE_VERSION);
  print_text(device, "Driver", CL_DRIVER_VERSION);
  print_number("Compute units", units, "");
  print_number("Largest work-group", group_size, "");
  print_number("Global memory", global_size >> 20, " MiB");
  print_number("Local memory", local_size >> 10, " KiB");

  cl_mem buffers[2];
  cl_uint answers[2];
  const size_t one = 1;
  for (cl_uint i = 0; i < 2; ++i) {
    buffers[i] = create_buffer(&session, sizeof(cl_uint), NULL);
    set_memory(&session, i, buffers[i]);
  }
  CHECK(clEnqueueNDRangeKernel(session.queue, session.kernel, 1, NULL, &one, NULL, 0, NULL, NULL));
  for (int i = 0; i < 2; ++i) {
    CHECK(clEnqueueReadBuffer(session.queue, buffers[i], CL_TRUE, 0, sizeof(cl_uint), &answers[i],
                              0, NULL, NULL));
    CHECK(clReleaseMemObject(buffers[i]));
  }
  print_number("Kernel's pointers", answers[0], " bits");
  print_number("Kernel's OpenCL C", answers[1], "");
  if (answers[0] != address_bits)
    fail("the driver reports another size of pointers");
  close_session(&session);
}

int main(void) {
  choose_device(); /* It is an error if there is none. */
  for (cl_uint platform = 0; platform < platform_count(); ++platform)
    for (cl_uint i = 0; device_at(platform, CL_DEVICE_TYPE_ALL, i); ++i)
      describe(device_at(platform, CL_DEVICE_TYPE_ALL, i));
  return 0;
}
