#include "target.hpp"

#include <gtest/gtest.h>

#include <random>

namespace clforge::fuzz {
namespace {

// Changes a byte, cuts the end off, or puts a piece of a seed in the place of another piece.
std::string mutated(const Seeds& seeds, std::mt19937& random) {
  std::string input = seeds[random() % seeds.size()];
  for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
    const std::string& other = seeds[random() % seeds.size()];
    const std::size_t at = random() % (input.size() + 1);
    const std::size_t from = random() % (other.size() + 1);
    const std::size_t size = random() % 12;
    if (size == 0)
      input.resize(at);
    else if (size < 5)
      input.replace(at, 1, 1, static_cast<char>(random()));
    else
      input.replace(at, random() % 8, other, from, size);
  }
  return input;
}

TEST(Parsers, KeepTheirPromisesOnTheirSeedsAndOnChangesToThem) {
  ASSERT_FALSE(targets().empty());
  for (const auto& [name, target] : targets()) {
    const Seeds seeds = target.seeds();
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    int taken = 0;
    for (std::size_t i = 0; i < seeds.size() + 2000; ++i) {
      const std::string input = i < seeds.size() ? seeds[i] : mutated(seeds, random);
      ASSERT_NO_THROW(taken += target.check(input)) << name << testing::PrintToString(input);
    }
    EXPECT_GT(taken, 10) << name << " hardly gets past its parser";
  }
}

} // namespace
} // namespace clforge::fuzz
