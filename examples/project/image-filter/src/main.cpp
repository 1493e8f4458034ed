// Blurs a picture, or else a chessboard, and checks the result against the host.
// Arguments: [IN.ppm OUT.ppm]

#include "support.hpp"

#include <algorithm>
#include <fstream>

struct Picture {
  Picture(long columns, long rows) : width(columns), height(rows), pixels(columns * rows) {}

  // Past the border, the nearest pixel.
  const cl_uchar4& at(long x, long y) const {
    return pixels[std::clamp(y, 0L, height - 1) * width + std::clamp(x, 0L, width - 1)];
  }

  long width;
  long height;
  std::vector<cl_uchar4> pixels;
};

static Picture chessboard() {
  Picture picture(200, 120);
  for (long y = 0; y < picture.height; ++y)
    for (long x = 0; x < picture.width; ++x)
      if ((x / 8 + y / 8) % 2 == 0)
        picture.pixels[y * picture.width + x] = {{255, cl_uchar(x), cl_uchar(y), 0}};
  return picture;
}

static long header_number(std::istream& file) {
  std::string comment;
  while ((file >> std::ws).peek() == '#')
    std::getline(file, comment);
  long number = 0;
  file >> number;
  return number;
}

static Picture read_ppm(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const bool is_ppm = file.get() == 'P' && file.get() == '6';
  const long width = header_number(file);
  const long height = header_number(file);
  if (!is_ppm || header_number(file) != 255 || std::min(width, height) < 1 ||
      std::max(width, height) > 16384)
    throw std::runtime_error("cannot read `" + path +
                             "` as a binary PPM of 8 bits and at most 16384 pixels a side");
  file.ignore();
  Picture picture(width, height);
  for (cl_uchar4& pixel : picture.pixels)
    if (!file.read(reinterpret_cast<char*>(pixel.s), 3))
      throw std::runtime_error("`" + path + "` is cut short");
  return picture;
}

static void write_ppm(const std::string& path, const Picture& picture) {
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << picture.width << ' ' << picture.height << "\n255\n";
  for (const cl_uchar4& pixel : picture.pixels)
    file.write(reinterpret_cast<const char*>(pixel.s), 3);
  if (!file.flush())
    throw std::runtime_error("cannot write `" + path + "`");
}

static int blurred_on_host(const Picture& source, long x, long y, int channel) {
  int sum = 0;
  for (int down = -1; down <= 1; ++down)
    for (int right = -1; right <= 1; ++right)
      sum +=
          (2 - std::abs(right)) * (2 - std::abs(down)) * source.at(x + right, y + down).s[channel];
  return (sum + 8) / 16;
}

static void filter(const std::vector<std::string>& arguments) {
  if (!arguments.empty() && arguments.size() != 2)
    throw std::runtime_error("give IN.ppm and OUT.ppm, or nothing");
  Picture source = arguments.empty() ? chessboard() : read_ppm(arguments[0]);
  Picture result(source.width, source.height);
  const std::size_t width = source.width;
  const std::size_t height = source.height;

  Session session("blur.cl");
  const cl::ImageFormat format(CL_RGBA, CL_UNSIGNED_INT8);
  const cl::Image2D from(session.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, format, width,
                         height, 0, source.pixels.data());
  const cl::Image2D to(session.context, CL_MEM_WRITE_ONLY, format, width, height);
  cl::KernelFunctor<cl::Image2D, cl::Image2D> blur(session.program, "blur");
  blur({session.queue, cl::NDRange(width, height)}, from, to);
  const cl::array<std::size_t, 3> origin = {};
  const cl::array<std::size_t, 3> region = {width, height, 1};
  session.queue.enqueueReadImage(to, CL_TRUE, origin, region, 0, 0, result.pixels.data());

  for (long y = 0; y < source.height; ++y)
    for (long x = 0; x < source.width; ++x)
      for (int channel = 0; channel < 3; ++channel)
        if (result.at(x, y).s[channel] != blurred_on_host(source, x, y, channel))
          throw std::runtime_error("a pixel in row " + std::to_string(y) + " is wrong");
  if (!arguments.empty())
    write_ppm(arguments[1], result);
  std::printf("Blurred %zux%zu pixels correctly on %s\n", width, height,
              session.device_name().c_str());
}

int main(int argc, char** argv) {
  return run_main(argc, argv, filter);
}
