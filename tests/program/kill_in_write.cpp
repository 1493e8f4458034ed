// Preloaded into a process, it kills that process halfway through writing a cache entry.

#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <string_view>

extern "C" __attribute__((visibility("default"))) ssize_t write(int file, const void* bytes,
                                                                size_t size) {
  const bool is_entry =
      std::string_view(static_cast<const char*>(bytes), size).starts_with("CLFCACHE");
  const long written = ::syscall(SYS_write, file, bytes, is_entry ? size / 2 : size);
  if (is_entry)
    std::raise(SIGKILL);
  return written;
}
