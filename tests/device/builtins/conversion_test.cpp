// Each conversion that can round or saturate, against exact arithmetic.

#include "device/builtins/real_type.hpp"
#include "device/builtins/run_kernel.hpp"
#include "harness/sandbox.hpp"

#include <fmt/format.h>

namespace clforge::test {
namespace {

using Exact = long double;

struct Rounding {
  const char* suffix;
  Exact (*to_integer)(Exact);
};
const std::array<Rounding, 4> roundings = {
    {{"_rte", rintl}, {"_rtz", truncl}, {"_rtp", ceill}, {"_rtn", floorl}}};

// Values travel in 64 bits: as a double, a long or a ulong.
struct Type {
  std::string name;
  const RealType* real = nullptr;
  Exact least = 0;
  Exact greatest = 0;

  std::string carrier() const { return real ? "double" : least < 0 ? "long" : "ulong"; }

  Exact convert(Exact value, const Rounding& rounding) const {
    if (real)
      return real->round(value, rounding.to_integer);
    return std::isnan(value) ? 0 : std::clamp(rounding.to_integer(value), least, greatest);
  }

  std::uint64_t carry(Exact value) const {
    if (real)
      return std::bit_cast<std::uint64_t>(std::isnan(value) ? NAN : static_cast<double>(value));
    return value < 0 ? static_cast<std::int64_t>(value) : static_cast<std::uint64_t>(value);
  }
};

std::vector<Type> all_types() {
  std::vector<Type> types;
  types.reserve(11);
  for (const RealType& real : real_types)
    types.push_back({real.name, &real});
  for (const auto& [name, bits] :
       {std::pair{"char", 8}, {"short", 16}, {"int", 32}, {"long", 64}}) {
    types.push_back({name, nullptr, -ldexpl(1, bits - 1), ldexpl(1, bits - 1) - 1});
    types.push_back({std::string("u") + name, nullptr, 0, ldexpl(1, bits) - 1});
  }
  return types;
}

// At and around powers of two, where ranges end and where each type's ties lie.
std::vector<Exact> values_of(const Type& type) {
  std::vector<Exact> values;
  const auto add = [&](Exact value) {
    for (const Exact signed_value : {value, -value})
      values.push_back(type.convert(signed_value, roundings[0]) + (type.real ? -0.0L : 0.0L));
  };
  for (const Exact value : {0.0L, 1e300L, Exact{INFINITY}, Exact{NAN}})
    add(value);
  for (const int power : {-151, -150, -149, -127, -26, -25, -24, -15, -14, -1, 0,  1,  7,  8,
                          11,   12,   15,   16,   24,  25,  31,  32,  53,  54, 63, 64, 128})
    for (const int digits : {1, 2, 11, 12, 24, 25, 53, 54, 63})
      for (const int steps : {-3, -1, 0, 1, 3})
        for (const Exact nudge : {0.0L, 0x1p-50L, -0x1p-50L})
          add(ldexpl(1 + ldexpl(steps, -digits) + nudge, power));
  return values;
}

class Conversion : public testing::TestWithParam<std::size_t> {};

// Of one value in a scalar, and of the same in the last lane of a vector.
TEST_P(Conversion, RoundsAndSaturates) {
  const std::vector<Type> types = all_types();
  const Type& from = types[GetParam()];
  const std::vector<Exact> values = values_of(from);
  std::vector<std::uint64_t> inputs;
  inputs.reserve(values.size());
  for (const Exact value : values)
    inputs.push_back(from.carry(value));

  std::string body;
  std::vector<std::tuple<std::string, const Type*, const Rounding*>> calls;
  for (const Type& to : types)
    for (const Rounding& rounding : roundings)
      for (const std::string width : {"", "3"}) {
        const std::string call =
            fmt::format("convert_{0}{1}{2}{3}(({4}{1})x){5}", to.name, width, to.real ? "" : "_sat",
                        rounding.suffix, from.name, width.empty() ? "" : ".z");
        body += fmt::format("*out++ = as_ulong(({}){});\n", to.carrier(), call);
        calls.emplace_back(call, &to, &rounding);
      }
  if (from.real && from.name != "half")
    for (const Rounding& rounding : roundings)
      for (const std::string store :
           {"vstore_half{}(x, 7, h)", "vstore_half2{}(({}2)x, 3, h)",
            "vstorea_half3{}(({}3)x, 1, h), h[7] = h[6]", "vstorea_half4{}(({}4)x, 1, h)"}) {
        const std::string call = fmt::format(fmt::runtime(store), rounding.suffix, from.name);
        body += fmt::format(
            "{{ half8 all = 7; half* h = (half*)&all; {}; *out++ = as_ulong((double)h[7]); }}\n",
            call);
        calls.emplace_back(call, &types.front(), &rounding);
      }
  std::vector<std::uint64_t> results(values.size() * calls.size());
  run_kernel(fmt::format(R"(
    kernel void convert(global {}* in, global ulong* out) {{
      const {} x = in[get_global_id(0)];
      out += get_global_id(0) * {};
      {}
    }})",
                         from.carrier(), from.name, calls.size(), body),
             values.size(), {buffer(inputs), buffer(results)});

  for (std::size_t c = 0; c < calls.size(); ++c)
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto& [call, to, rounding] = calls[c];
      const Exact expected = to->convert(values[i], *rounding);
      const std::uint64_t result = results[i * calls.size() + c];
      if (std::isnan(expected) ? !std::isnan(std::bit_cast<double>(result))
                               : result != to->carry(expected)) {
        ADD_FAILURE() << fmt::format("{} of {:a} has the bits {:x}, not {:x}", call, values[i],
                                     result, to->carry(expected));
        break;
      }
    }
}

INSTANTIATE_TEST_SUITE_P(, Conversion, testing::Range<std::size_t>(0, all_types().size()),
                         [](const auto& test) { return all_types()[test.param].name; });

} // namespace
} // namespace clforge::test
