// What the work-items of a work-group must do together: barriers, collective functions and async
// copies.

#include "device/checks/checker.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace clforge::device::checks {
namespace {

using Problem = Fault::Problem;

constexpr unsigned fence_bits = (1U << barrier_place_shift) - 1;

bool is_of_source(unsigned word) {
  return word != ended && word > fence_bits;
}

std::uint64_t place_of(unsigned word) {
  return (word >> barrier_place_shift) - 1;
}

} // namespace

void Checker::diverge(Problem problem, const Fault::Side& side, const Fault::Side& other,
                      std::size_t present, std::size_t members) {
  // After one, the work-group's barriers pair up by chance.
  if (launch_.checks.barriers && !std::exchange(has_diverged_, true))
    report({.problem = problem, .side = side, .other = other, .size = members, .detail = present});
}

void Checker::agree(Who who, std::uint64_t value) {
  agreed_.resize(group_size_);
  agreed_[item_of(who)] = value;
}

void Checker::compare_arguments(std::size_t first, std::size_t count, std::uint64_t place) {
  if (agreed_.empty())
    return;
  for (std::size_t item = first; item < first + count; ++item)
    if (agreed_[item] != agreed_[first])
      diverge(Problem::other_arguments, {place, group_, item}, {place, group_, first});
  std::fill_n(agreed_.data() + first, count, 0);
}

void Checker::open_barrier(std::size_t first, std::span<const unsigned> words,
                           bool is_of_sub_group) {
  const auto waiting = std::ranges::find_if(words, is_of_source);
  if (waiting == words.end())
    return;
  const unsigned word = *waiting;
  const auto side = [&](auto at, unsigned there) {
    return Fault::Side{place_of(there), group_, first + (at - words.begin())};
  };
  if (const auto other = std::ranges::find_if(words, [&](unsigned own) { return own != word; });
      other != words.end()) {
    const bool is_elsewhere = is_of_source(*other);
    diverge(!is_elsewhere                        ? Problem::barrier_missed
            : place_of(*other) != place_of(word) ? Problem::other_barrier
                                                 : Problem::other_arguments,
            side(waiting, word), side(other, is_elsewhere ? *other : word),
            std::ranges::count(words, word), words.size());
  }
  if (!is_of_sub_group)
    return pass_barrier(word);
  compare_arguments(first, words.size(), place_of(word));
  races_.pass_barrier(word & fence_bits, true);
}

void Checker::pass_barrier(unsigned word) {
  if (!is_of_source(word))
    return;
  if (!awaited_.empty())
    require_equal_copies();
  compare_arguments(0, group_size_, place_of(word));
  agreed_.clear();
  races_.pass_barrier(word & fence_bits, false);
  if (!awaited_.empty())
    complete_copies(place_of(word));
}

void Checker::end_group() {
  require_equal_copies();
  if (launch_.checks.barriers)
    for (const PendingCopy& copy : pending_copies_)
      report({.problem = Problem::unwaited_copy, .side = copy.side});
  pending_copies_.clear();
  awaited_.clear();
  agreed_.clear();
  has_diverged_ = false;
}

void Checker::require_equal_copies() {
  for (std::size_t item = 0; item < copies_called_.size(); ++item)
    if (const std::size_t called = copies_called_[item]; called < copy_calls_.size()) {
      const Fault::Side& first = copy_calls_[called].first;
      diverge(Problem::barrier_missed, first, {first.place, group_, item});
    }
  copy_calls_.clear();
  copies_called_.clear();
}

// The first work-item to come makes the copy.
std::uint64_t Checker::async_copy(Who who, const AsyncCopy& copy) {
  copies_called_.resize(group_size_);
  const Fault::Side side = side_of(who, group_, Access::read);
  const std::size_t index = copies_called_[side.item]++;
  if (index == copy_calls_.size()) {
    copy_calls_.push_back({copy, side, copy.event != 0 ? copy.event : ++last_event_});
    start_copy(who, copy, copy_calls_.back().event);
  }
  const CopyCall& call = copy_calls_[index];
  if (call.first.place != side.place)
    diverge(Problem::other_barrier, call.first, side);
  else if (call.arguments != copy)
    diverge(Problem::other_arguments, side, call.first);
  return call.event;
}

void Checker::start_copy(Who who, const AsyncCopy& copy, std::uint64_t event) {
  // A lone work-item's own accesses come before its copy.
  if (group_size_ > 1)
    who |= format_.copier() << format_.item;
  const bool is_whole = copy.to_stride == 1 && copy.from_stride == 1;
  std::uint64_t size = copy.element_size;
  if (is_whole && __builtin_mul_overflow(size, copy.count, &size))
    size = ~std::uint64_t{0};
  pending_copies_.push_back({event, side_of(who, group_, Access::copy_write), {}, size});
  const std::uint64_t alignment = What::of(std::countr_zero(copy.element_size), 0);
  for (std::uint64_t i = 0; i < (is_whole ? 1 : copy.count); ++i) {
    const Copied piece =
        transfer(who, {copy.to_variable | alignment}, copy.to + i * copy.to_stride * size,
                 {copy.from_variable | alignment}, copy.from + i * copy.from_stride * size, size,
                 Access::copy_read);
    if (launch_.checks.races)
      pending_copies_.back().pieces.push_back(piece);
    if (!piece.to.object)
      break;
  }
}

void Checker::wait(Who who, What what, std::byte* events, std::int64_t count) {
  const bool is_first = awaited_.empty();
  std::uint64_t all = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    std::uint64_t event = 0;
    const Source source =
        read_carefully(who, what, events + i * sizeof event, sizeof event, Access::read);
    if (!all_are<sizeof event>(source.shadow, shadow_set, sizeof event)) {
      use(who, Use::argument, {source.shadow, sizeof event});
      break;
    }
    std::memcpy(&event, source.data, sizeof event);
    all = all * 1'000'003 + event;
    if (is_first)
      awaited_.push_back(event);
  }
  agree(who, all);
}

void Checker::complete_copies(std::uint64_t place) {
  const auto is_awaited = [&](const PendingCopy& copy) {
    return std::ranges::find(awaited_, copy.event) != awaited_.end();
  };
  for (const std::uint64_t event : awaited_)
    if (launch_.checks.barriers && !has_diverged_ &&
        std::ranges::find(pending_copies_, event, &PendingCopy::event) == pending_copies_.end())
      report({.problem = Problem::invalid_event, .side = {place, group_}});
  for (const PendingCopy& copy : pending_copies_)
    if (is_awaited(copy))
      for (const Copied& piece : copy.pieces)
        for (const auto& [target, access] :
             {std::pair(piece.from, Access::copy_read), std::pair(piece.to, Access::copy_write)})
          if (target.object && (target.object->history.kept & bit_of(access)))
            races_.complete_copy(target.object->history, access, target.offset, copy.piece_size);
  std::erase_if(pending_copies_, is_awaited);
  awaited_.clear();
}

} // namespace clforge::device::checks
