#include "sanitize/capture.hpp"

#include "base/text.hpp"
#include "device/settings.hpp"
#include "sanitize/captured_test.hpp"
#include "support/suggestion.hpp"
#include "testing/format/words.hpp"

#include <fmt/core.h>

namespace clforge::sanitize {

Capture::Capture(const std::string& choice, fs::path folder)
    : kernel_(choice.substr(0, choice.find(':'))), folder_(std::move(folder)) {
  if (kernel_.size() < choice.size())
    number_ = runner::parse_unsigned(choice.substr(kernel_.size() + 1)).value_or(0);
  if (kernel_.empty() || contains(kernel_, "/") || number_ == 0)
    throw Error(in_quotes(choice) + " names no launch")
        .hint("give a kernel's name, or `NAME:N` for its Nth launch, from 1");
  if (folder_.empty())
    folder_ = fmt::format("{}-{}", kernel_, number_);
  if (!folder_.has_filename())
    folder_ = folder_.parent_path();
  if (fs::exists(fs::symlink_status(folder_)))
    throw Error(in_quotes(folder_.native()) + " exists already")
        .hint("remove it, or name a new folder with `--capture-to`");
  const fs::path parent = fs::absolute(folder_).parent_path();
  fs::create_directories(parent);
  write_file(scratch_.emplace(parent).path() / device::launch_count_file, "");
}

Variables Capture::variables() const {
  return {{device::capture_kernel_variable, kernel_},
          {device::capture_number_variable, std::to_string(number_)},
          {device::capture_folder_variable, scratch_->path()}};
}

fs::path Capture::finish(const std::set<std::string>& launched) const {
  const fs::path& raw = scratch_->path();
  const auto failure = [&](const std::string& cause) {
    return Error(fmt::format("launch {} of `{}` was not captured", number_, kernel_))
        .because(cause);
  };
  const std::uint64_t count = fs::file_size(raw / device::launch_count_file);
  if (count == 0)
    throw failure("no kernel of that name was launched")
        .hint(launched.empty() ? "" : suggestion(kernel_, {launched.begin(), launched.end()}));
  if (count < number_)
    throw failure("the kernel was launched " + counted(count, "time"));
  if (!is_file(raw / device::launch_file))
    throw failure("the program ended while it was being saved");

  const auto launch = nlohmann::json::from_cbor(read_file(raw / device::launch_file, SIZE_MAX - 1))
                          .get<device::CapturedLaunch>();
  if (!launch.error.empty())
    throw failure(launch.error);
  try {
    fs::create_directory(raw / "test");
    const fs::path test = write_captured_test(launch, kernel_, raw, raw / "test");
    fs::rename(raw / "test", folder_);
    return folder_ / test.filename();
  } catch (const Error& error) {
    throw failure(error.message());
  }
}

} // namespace clforge::sanitize
