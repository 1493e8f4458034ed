#include "sdk/web_server.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <netinet/in.h>
#include <sys/socket.h>

namespace clforge::test {

WebServer::WebServer(fs::path folder)
    : folder_(std::move(folder)), socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* const general = reinterpret_cast<sockaddr*>(&address);
  if (::bind(socket_.get(), general, size) != 0 || ::listen(socket_.get(), 16) != 0 ||
      ::getsockname(socket_.get(), general, &size) != 0)
    throw Error("cannot listen").because(errno_text());
  url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port)) + "/";
  thread_ = std::thread([this] {
    while (const Descriptor client{::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC)})
      answer(client);
  });
}

WebServer::~WebServer() {
  ::shutdown(socket_.get(), SHUT_RDWR);
  thread_.join();
}

void WebServer::answer(const Descriptor& client) {
  std::string request;
  for (char c = 0; !request.ends_with("\r\n\r\n"); request += c)
    if (::read(client.get(), &c, 1) != 1)
      return;
  ++requests_;
  const fs::path file = folder_ / split(words(request).at(1), '?').front().substr(1);
  const std::string reply =
      is_file(file) ? "HTTP/1.0 200 OK\r\n\r\n" + read_file(file) : "HTTP/1.0 404 Absent\r\n\r\n";
  ::send(client.get(), reply.data(), reply.size(), MSG_NOSIGNAL);
}

} // namespace clforge::test
