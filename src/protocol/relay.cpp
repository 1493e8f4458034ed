#include "protocol/relay.hpp"

#include "base/little_endian.hpp"
#include "protocol/channel.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace clforge::protocol {
namespace {

constexpr std::size_t block_size = 65536;
constexpr std::size_t window_size = std::size_t{4} << 20;
constexpr std::size_t packet_header_size = 5;

bool has_bytes(const Descriptor& source) {
  pollfd ready = {source.get(), POLLIN, 0};
  return ::poll(&ready, 1, 0) > 0;
}

} // namespace

void Relay::Outlet::add(std::string piece) {
  size += piece.size();
  if (!pieces.empty() && pieces.back().size() + piece.size() <= block_size)
    pieces.back() += piece;
  else if (!piece.empty())
    pieces.push_back(std::move(piece));
}

bool Relay::Outlet::write() {
  while (!pieces.empty()) {
    const std::string& piece = pieces.front();
    const ssize_t sent = ::write(descriptor.get(), piece.data() + offset, piece.size() - offset);
    if (sent < 0)
      return errno == EAGAIN || errno == EINTR;
    offset += sent;
    size -= sent;
    uncredited += sent;
    if (offset == piece.size()) {
      pieces.pop_front();
      offset = 0;
    }
  }
  return true;
}

Relay::Relay(Descriptor input, Descriptor output)
    : input_(std::move(input)), output_{std::move(output)} {
  ::fcntl(output_.descriptor.get(), F_SETFL, O_NONBLOCK);
}

void Relay::send(Kind kind, std::uint32_t number, std::string_view body) {
  std::string packet = FrameHeader{'D', packet_header_size + body.size()}.bytes();
  packet += static_cast<char>(kind);
  packet += to_little_endian(number, 4);
  output_.add(std::move(packet.append(body)));
}

void Relay::send_stream(std::uint32_t stream, Descriptor source) {
  sources_[stream] = {std::move(source)};
}

void Relay::receive_stream(std::uint32_t stream, Descriptor sink) {
  sinks_[stream] = {std::move(sink)};
}

void Relay::finish_stream(std::uint32_t stream) {
  // Bounded, because something else may be refilling the pipe.
  for (std::size_t taken = 0; taken < window_size / 2 && sources_.contains(stream) &&
                              has_bytes(sources_[stream].descriptor) && read_source(stream);)
    taken += block_size;
  drop_stream(stream);
}

void Relay::drop_stream(std::uint32_t stream) {
  if (sources_.erase(stream) + sinks_.erase(stream) > 0)
    send(Kind::end, stream);
}

Relay::Link Relay::step(const Descriptor& wake, int timeout_ms, const Handler& handle) {
  if (!output_.write())
    return Link::closed;
  std::vector<pollfd> ready = {{input_.get(), POLLIN, 0},
                               {wake.get(), POLLIN, 0},
                               {output_.size > 0 ? output_.descriptor.get() : -1, POLLOUT, 0}};
  std::vector<std::uint32_t> streams(ready.size());
  for (const auto& [stream, source] : sources_)
    if (source.in_flight < window_size) {
      ready.push_back({source.descriptor.get(), POLLIN, 0});
      streams.push_back(stream);
    }
  for (const auto& [stream, sink] : sinks_)
    if (sink.size > 0) {
      ready.push_back({sink.descriptor.get(), POLLOUT, 0});
      streams.push_back(stream);
    }
  if (::poll(ready.data(), ready.size(), timeout_ms) == 0)
    return Link::timed_out;

  // A program's errors are polled after its output and sent before it, so what an agent printed
  // arrives before the reply that it wrote afterwards.
  for (std::size_t i = ready.size(); i-- > 3;) {
    if (ready[i].revents && ready[i].events == POLLIN)
      read_source(streams[i]);
    else if (ready[i].revents)
      write_sink(streams[i]);
  }
  if (ready[1].revents) {
    std::array<char, 256> ignored;
    [[maybe_unused]] const auto got = ::read(wake.get(), ignored.data(), ignored.size());
  }
  if (!ready[0].revents)
    return Link::silent;
  return read_link(handle) ? Link::heard : Link::closed;
}

bool Relay::read_source(std::uint32_t stream) {
  Source& source = sources_.at(stream);
  std::array<char, block_size> block;
  const ssize_t got =
      TEMP_FAILURE_RETRY(::read(source.descriptor.get(), block.data(), block.size()));
  if (got <= 0) {
    drop_stream(stream);
    return false;
  }
  source.in_flight += got;
  send(Kind::data, stream, {block.data(), static_cast<std::size_t>(got)});
  return true;
}

void Relay::write_sink(std::uint32_t stream) {
  Outlet& sink = sinks_.at(stream);
  if (!sink.write())
    drop_stream(stream);
  else if (sink.has_ended && sink.size == 0)
    sinks_.erase(stream);
  else if (sink.uncredited >= window_size / 4)
    send(Kind::credit, stream, std::to_string(std::exchange(sink.uncredited, 0)));
}

bool Relay::read_link(const Handler& handle) {
  std::array<char, block_size> block;
  const ssize_t got = ::read(input_.get(), block.data(), block.size());
  if (got <= 0)
    return got < 0 && (errno == EAGAIN || errno == EINTR);
  received_.append(block.data(), got);

  std::string_view rest = received_;
  while (rest.size() >= FrameHeader::length) {
    const auto [kind, size] = FrameHeader::parse(rest);
    if (kind != 'D' || size < packet_header_size)
      throw damaged_frame("it is no packet");
    if (rest.size() < FrameHeader::length + size)
      break;
    const std::string_view packet = rest.substr(FrameHeader::length, size);
    rest.remove_prefix(FrameHeader::length + size);
    const std::uint32_t number = from_little_endian(packet.substr(1, 4));
    dispatch(static_cast<Kind>(packet[0]), number, packet.substr(packet_header_size), handle);
  }
  received_.erase(0, received_.size() - rest.size());
  return true;
}

// A packet may cross the end of its stream on the way, so one for an unknown stream is dropped.
void Relay::dispatch(Kind kind, std::uint32_t number, std::string_view body,
                     const Handler& handle) {
  const auto source = sources_.find(number);
  const auto sink = sinks_.find(number);
  if (kind == Kind::credit) {
    if (source != sources_.end())
      source->second.in_flight -=
          std::min<std::uint64_t>(source->second.in_flight, number_in(body));
  } else if (kind != Kind::data && kind != Kind::end) {
    handle(kind, number, body);
  } else if (sink != sinks_.end()) {
    if (sink->second.size > 2 * window_size)
      throw damaged_frame("a stream sends more than it was allowed to");
    sink->second.add(std::string(body));
    sink->second.has_ended = kind == Kind::end;
    write_sink(number);
  } else if (kind == Kind::end) {
    sources_.erase(number);
  }
}

} // namespace clforge::protocol
