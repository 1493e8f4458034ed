// Times the linking of builtins into kernels that call few and many of them.
// usage: ninja -C build/release bench_builtins && build/release/bench/bench_builtins

#include "compiler/front_end.hpp"
#include "device/builtins/library.hpp"

#include <clforge/error.hpp>

#include <fmt/format.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <chrono>

namespace {

using namespace clforge;

// The median of many links, each in a new context as in the device.
double link_milliseconds(const std::string& body) {
  const compiler::Request request = {
      .text = "kernel void k(global float4* p, global int* n, image2d_t image) {" + body + "}",
      .profile = {{{"CL_DEVICE_OPENCL_C_VERSION", std::string("OpenCL C 1.2")},
                   {"CL_DEVICE_IMAGE_SUPPORT", true}}}};
  std::vector<double> times(51);
  for (double& time : times) {
    llvm::LLVMContext context;
    compiler::Report report;
    const auto module = generate_module(request, {"nvptx64--"}, context, report);
    if (!module)
      throw Error(report.findings.front().message);
    const auto start = std::chrono::steady_clock::now();
    device::builtins::link(*module);
    time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() * 1e3;
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

} // namespace

int main() try {
  const std::string one = "int i = get_global_id(0);";
  const std::string five = one + "p[i] = sqrt(exp(p[get_local_id(0)])); barrier(0);";
  const std::string twelve = five + R"(
    p[i] = clamp(mix(p[i], read_imagef(image, (int2)i), 0.5f), 0.f, 1.f) + dot(p[i], p[i]);
    atomic_add(n, convert_int_sat(pow(p[i], p[0]).x));)";
  for (const auto& [count, body] : {std::pair{1, one}, {5, five}, {12, twelve}})
    fmt::print("{:2} builtins: {:.2f} ms\n", count, link_milliseconds(body));
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
