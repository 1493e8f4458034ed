#pragma once

#include "testing/test_group.hpp"

namespace clforge::runner {

// A group, with the indices of the tests of it that are to run.
struct ChosenGroup {
  const TestGroup* group;
  std::vector<std::size_t> tests;
};

// Part `index` of `count`, from 1.
struct Shard {
  unsigned index = 1;
  unsigned count = 1;

  // "I/N". Empty text is the whole.
  static Shard parse(std::string_view text);
};

struct Selection {
  // A test is kept if its name holds one of these, in which `*` stands for anything.
  std::vector<std::string> filters;
  Shard shard;
  std::optional<std::set<std::string>> only_ids;
};

// Groups are dealt to the shards in turn, after filtering, so shards share no build.
std::vector<ChosenGroup> select_tests(const std::vector<TestGroup>& groups,
                                      const Selection& selection);

} // namespace clforge::runner
