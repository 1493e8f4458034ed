#pragma once

#include "base/descriptor.hpp"
#include "base/files.hpp"

#include <atomic>
#include <thread>

namespace clforge::test {

// Serves a folder's files over HTTP on the loopback address, which is enough for curl and for git.
class WebServer {
public:
  explicit WebServer(fs::path folder);
  ~WebServer();

  // Ends in `/`.
  const std::string& url() const { return url_; }
  int requests() const { return requests_; }

private:
  void answer(const Descriptor& client);

  fs::path folder_;
  Descriptor socket_;
  std::string url_;
  std::atomic<int> requests_ = 0;
  std::thread thread_;
};

} // namespace clforge::test
