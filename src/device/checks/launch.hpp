#pragma once

// What the checkers of all threads share during one launch.

#include "device/check_selection.hpp"
#include "device/checks/buffer.hpp"
#include "device/checks/log.hpp"
#include "device/checks/races.hpp"

namespace clforge::device::checks {

// A variable as it lies in memory for one launch.
struct Object {
  std::byte* begin = nullptr;
  std::uint64_t row_stride = 0; // From one work-item's copy to the next.
  // The size, or 0 if an access needs more than its bounds checked.
  std::uint64_t readable = 0;
  std::uint64_t writable = 0;
  std::uint8_t* shadow = nullptr; // Of private and local memory.
  std::uint8_t* marks = nullptr;  // Of a buffer with unset bytes.
  const Clock* clock = nullptr;   // Null unless it has a history.
  History history;
  // Of local memory with a shadow and only plain reads and writes: the granule's size.
  std::uint64_t plain_granule = 0;
  std::uint64_t size = 0;
  Space space = Space::none;
  std::uint32_t alias = null_variable; // Another argument that overlaps it.
  const Buffer* buffer = nullptr;
  const clforge_image* image = nullptr;
  unsigned image_axes = 0; // Without that of an array.

  bool may_read() const { return !buffer || buffer->may_read; }
  bool may_write() const { return space != Space::constant && (!buffer || buffer->may_write); }
};

class Launch {
public:
  // `buffers` has one for each argument. All must outlive this.
  Launch(const Checks& checks, const Map& map, KnownSites& known, const Signature& signature,
         const Range& range, std::span<const Argument> arguments, std::span<const Buffer> buffers);

  // Lets several threads run the launch, if it takes long enough to be worth a copy of the buffers
  // that it may write. Which fault threads see first is chance, so at a new one `start_again` puts
  // the buffers back for a run in order.
  void share_if_it_pays(double expected_seconds);
  bool is_shared() const { return is_shared_; }
  bool must_start_again() const { return log.has_trial_failed(); }
  void start_again();

  // Reports what is left to report.
  void finish();

  bool is_stopped() const { return has_run_away || must_start_again(); }

  const Checks& checks;
  const Map& map;
  const StampFormat format;
  Log log;
  std::vector<Object> objects; // By variable. Each checker completes a copy.
  std::atomic<bool> has_run_away = false;

private:
  struct Saved {
    void* original;
    std::size_t size;
    bool is_blank;
    Zeros<std::byte> copy;
  };

  unsigned accesses_of(std::size_t variable) const;
  void make_histories();

  bool is_shared_ = false;
  std::vector<Zeros<Stamp>> stamps_;
  std::vector<Saved> saved_;
};

} // namespace clforge::device::checks
