/* Blurs a picture, or else a chessboard, and checks the result against the host.
 * Arguments: [IN.ppm OUT.ppm] */

#include "support.h"

#include <ctype.h>

enum { longest_side = 16384 };

typedef struct Picture {
  long width, height;
  cl_uchar4* pixels;
} Picture;

static Picture blank(long width, long height) {
  return (Picture){width, height, allocate(width * height, sizeof(cl_uchar4))};
}

static long clamped(long value, long size) {
  return value < 0 ? 0 : value < size ? value : size - 1;
}

/* Past the border, the nearest pixel. */
static cl_uchar4* pixel_at(const Picture* picture, long x, long y) {
  return &picture
              ->pixels[clamped(y, picture->height) * picture->width + clamped(x, picture->width)];
}

static Picture chessboard(void) {
  const Picture picture = blank(200, 120);
  for (long y = 0; y < picture.height; ++y)
    for (long x = 0; x < picture.width; ++x)
      if ((x / 8 + y / 8) % 2 == 0)
        *pixel_at(&picture, x, y) = (cl_uchar4){{255, (cl_uchar)x, (cl_uchar)y, 0}};
  return picture;
}

/* Reads the character after the number too. Gives 0 for no number, or for one that is too large. */
static long header_number(FILE* file) {
  int c = getc(file);
  for (int in_comment = 0; c != EOF && (in_comment || c == '#' || isspace(c)); c = getc(file))
    in_comment = c == '#' || (in_comment && c != '\n');
  long number = 0;
  for (; isdigit(c) && number <= longest_side; c = getc(file))
    number = 10 * number + c - '0';
  return number <= longest_side ? number : 0;
}

static Picture read_ppm(const char* path) {
  FILE* file = fopen(path, "rb");
  const int is_ppm = file && getc(file) == 'P' && getc(file) == '6';
  const long width = is_ppm ? header_number(file) : 0;
  const long height = is_ppm ? header_number(file) : 0;
  if (width == 0 || height == 0 || header_number(file) != 255)
    fail("cannot read `%s` as a binary PPM of 8 bits and at most 16384 pixels a side", path);
  const Picture picture = blank(width, height);
  for (long i = 0; i < width * height; ++i)
    if (fread(&picture.pixels[i], 3, 1, file) != 1)
      fail("`%s` is cut short", path);
  fclose(file);
  return picture;
}

static void write_ppm(const char* path, const Picture* picture) {
  FILE* file = fopen(path, "wb");
  if (file) {
    fprintf(file, "P6\n%ld %ld\n255\n", picture->width, picture->height);
    for (long i = 0; i < picture->width * picture->height; ++i)
      fwrite(&picture->pixels[i], 3, 1, file);
  }
  if (!file || ferror(file) || fclose(file) != 0)
    fail("cannot write `%s`", path);
}

static int blurred_on_host(const Picture* source, long x, long y, int channel) {
  int sum = 0;
  for (int down = -1; down <= 1; ++down)
    for (int right = -1; right <= 1; ++right)
      sum += (2 - abs(right)) * (2 - abs(down)) * pixel_at(source, x + right, y + down)->s[channel];
  return (sum + 8) / 16;
}

static cl_mem create_image(const Session* session, cl_mem_flags flags, const size_t* size,
                           void* data) {
  const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
  const cl_image_desc shape = {
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = size[0], .image_height = size[1]};
  cl_int status;
  cl_mem image = clCreateImage(session->context, flags, &format, &shape, data, &status);
  check(status, "clCreateImage");
  return image;
}

int main(int argc, char** argv) {
  if (argc != 1 && argc != 3)
    fail("give IN.ppm and OUT.ppm, or nothing");
  const Picture source = argc == 1 ? chessboard() : read_ppm(argv[1]);
  const Picture result = blank(source.width, source.height);
  const size_t origin[3] = {0};
  const size_t size[3] = {source.width, source.height, 1};

  const Session session = open_session(choose_device(), "blur.cl", "blur");
  cl_mem from =
      create_image(&session, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, size, source.pixels);
  cl_mem to = create_image(&session, CL_MEM_WRITE_ONLY, size, NULL);
  set_memory(&session, 0, from);
  set_memory(&session, 1, to);
  CHECK(clEnqueueNDRangeKernel(session.queue, session.kernel, 2, NULL, size, NULL, 0, NULL, NULL));
  CHECK(clEnqueueReadImage(session.queue, to, CL_TRUE, origin, size, 0, 0, result.pixels, 0, NULL,
                           NULL));

  for (long y = 0; y < source.height; ++y)
    for (long x = 0; x < source.width; ++x)
      for (int channel = 0; channel < 3; ++channel)
        if (pixel_at(&result, x, y)->s[channel] != blurred_on_host(&source, x, y, channel))
          fail("a pixel in row %ld is wrong", y);
  if (argc == 3)
    write_ppm(argv[2], &result);
  printf("Blurred %zux%zu pixels correctly on %s\n", size[0], size[1], session.device_name);

  CHECK(clReleaseMemObject(from));
  CHECK(clReleaseMemObject(to));
  close_session(&session);
  free(source.pixels);
  free(result.pixels);
  return 0;
}
