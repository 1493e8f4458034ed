// Describes each device, and checks that a kernel on it sees what the driver reports.

#include "support.hpp"

static void describe(const cl::Device& device) {
  const auto text = [](const char* label, const std::string& value) {
    std::printf("  %-20s%s\n", label, value.c_str());
  };
  const auto number = [&](const char* label, cl_ulong value, const char* unit = "") {
    text(label, std::to_string(value) + unit);
  };
  Session session("probe.cl", device);
  std::printf("%s\n", session.device_name().c_str());
  text("Vendor", device.getInfo<CL_DEVICE_VENDOR>());
  text("Version", device.getInfo<CL_DEVICE_VERSION>());
  text("Driver", device.getInfo<CL_DRIVER_VERSION>());
  number("Compute units", device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
  number("Largest work-group", device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
  number("Global memory", device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() >> 20, " MiB");
  number("Local memory", device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() >> 10, " KiB");

  const cl::Buffer bits(session.context, CL_MEM_WRITE_ONLY, sizeof(cl_uint));
  const cl::Buffer version(session.context, CL_MEM_WRITE_ONLY, sizeof(cl_uint));
  cl::KernelFunctor<cl::Buffer, cl::Buffer> probe(session.program, "probe");
  probe({session.queue, cl::NDRange(1)}, bits, version);
  const auto answer = [&](const cl::Buffer& buffer) {
    cl_uint value = 0;
    session.queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof value, &value);
    return value;
  };
  number("Kernel's pointers", answer(bits), " bits");
  number("Kernel's OpenCL C", answer(version));
  if (answer(bits) != device.getInfo<CL_DEVICE_ADDRESS_BITS>())
    throw std::runtime_error("the driver reports another size of pointers");
}

static void describe_all(const std::vector<std::string>&) {
  choose_device(); // It is an error if there is none.
  for (const cl::Platform& platform : all_platforms())
    for (const cl::Device& device : devices_of(platform, CL_DEVICE_TYPE_ALL))
      describe(device);
}

int main(int argc, char** argv) {
  return run_main(argc, argv, describe_all);
}
