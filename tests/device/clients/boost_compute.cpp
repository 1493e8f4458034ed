// Boost.Compute's algorithms against the standard library's. It picks its kernels by the device's
// type, so scripts/test-device runs this as a CPU and as a GPU.

#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/max_element.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/algorithm/unique.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/lambda.hpp>

#include <cstdio>
#include <numeric>

namespace {

namespace compute = boost::compute;
using Ints = std::vector<int>;

template <class Iterator>
Ints on_host(const Iterator& begin, const Iterator& end) {
  Ints values(end - begin);
  compute::copy(begin, end, values.begin());
  return values;
}

int failures_at(std::size_t size) {
  int failures = 0;
  const auto expect = [&](bool holds, const char* algorithm) {
    std::printf("%s: %s of %zu\n", holds ? "ok" : "FAILED", algorithm, size);
    failures += holds ? 0 : 1;
  };
  Ints input(size), expected(size);
  for (std::size_t i = 0; i < size; ++i)
    input[i] = static_cast<int>(i * 2654435761U % 20011) - 10000;
  compute::vector<int> in(input), out(size);

  int sum = 0;
  compute::reduce(in.begin(), in.end(), &sum);
  expect(sum == std::reduce(input.begin(), input.end()), "reduce");
  expect(*compute::max_element(in.begin(), in.end()) ==
             *std::max_element(input.begin(), input.end()),
         "max_element");

  compute::inclusive_scan(in.begin(), in.end(), out.begin());
  std::inclusive_scan(input.begin(), input.end(), expected.begin());
  expect(on_host(out.begin(), out.end()) == expected, "inclusive_scan");

  expected = input;
  std::erase_if(expected, [](int value) { return value <= 0; });
  expect(on_host(out.begin(), compute::copy_if(in.begin(), in.end(), out.begin(),
                                               compute::lambda::_1 > 0)) == expected,
         "copy_if");

  compute::sort(in.begin(), in.end());
  std::sort(input.begin(), input.end());
  expect(on_host(in.begin(), in.end()) == input, "sort");
  input.erase(std::unique(input.begin(), input.end()), input.end());
  expect(on_host(in.begin(), compute::unique(in.begin(), in.end())) == input, "unique");
  return failures;
}

} // namespace

int main() {
  try {
    return failures_at(1000) + failures_at(300007) == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    std::printf("FAILED: %s\n", error.what());
    return 1;
  }
}
