#include "protocol/channel.hpp"

#include "base/little_endian.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cstring>

namespace clforge::protocol {
namespace {

constexpr std::string_view magic = "CLF";
constexpr std::size_t batch_size = 65536;

} // namespace

Error damaged_frame(std::string cause) {
  return Error("a frame between clforge and its agent is damaged").because(std::move(cause));
}

std::string FrameHeader::bytes() const {
  return std::string(magic) + kind + to_little_endian(size, 4);
}

FrameHeader FrameHeader::parse(std::string_view bytes) {
  const char kind = bytes[magic.size()];
  if (!bytes.starts_with(magic) || (kind != 'M' && kind != 'D'))
    throw damaged_frame(
        "it does not start as a frame does; something else may write to the stream");
  const std::size_t size = from_little_endian(bytes.substr(magic.size() + 1, 4));
  if (size > (kind == 'M' ? max_message_size : max_data_size))
    throw damaged_frame("it claims to hold " + size_text(size) + ", which is over the limit");
  return {kind, size};
}

void Channel::send(const Message& message) {
  const std::string payload = encode(message);
  if (payload.size() > max_message_size)
    throw Error("a program or log is larger than the limit of " + size_text(max_message_size));
  send_frame('M', payload);
}

void Channel::send_data(std::string_view data) {
  for (std::size_t at = 0; at < data.size(); at += max_data_size)
    send_frame('D', data.substr(at, max_data_size));
}

void Channel::send_frame(char kind, std::string_view payload) {
  unsent_ += FrameHeader{kind, payload.size()}.bytes();
  if (unsent_.size() + payload.size() <= batch_size) {
    unsent_ += payload;
    return;
  }
  flush();
  write_all(payload);
}

void Channel::flush() {
  write_all(unsent_);
  unsent_.clear();
}

void Channel::write_all(std::string_view bytes) {
  while (!bytes.empty())
    bytes.remove_prefix(write_some(bytes));
}

Message Channel::receive() {
  return decode(receive_payload());
}

std::string_view Channel::receive_payload() {
  const Frame frame = receive_frame();
  if (frame.kind != 'M')
    throw damaged_frame("data came where a message was due");
  return frame.payload;
}

std::string_view Channel::receive_data(std::size_t size) {
  const Frame frame = receive_frame();
  if (frame.kind == 'M') {
    const Message message = decode(frame.payload);
    if (const auto* failure = std::get_if<Failure>(&message))
      throw Error(failure->message);
    throw damaged_frame("a message came where data was due");
  }
  if (frame.payload.size() != size)
    throw damaged_frame("its data has the wrong size");
  return frame.payload;
}

Channel::Frame Channel::receive_frame() {
  flush();
  const auto [kind, size] = FrameHeader::parse(take(FrameHeader::length));
  return {kind, take(size)};
}

// The buffer grows with what has arrived, not with what a header claims.
std::string_view Channel::take(std::size_t size) {
  if (end_ - begin_ < size) {
    std::memmove(received_.data(), received_.data() + begin_, end_ - begin_);
    end_ -= begin_;
    begin_ = 0;
  }
  while (end_ - begin_ < size) {
    if (end_ == received_.size())
      received_.resize(std::max(batch_size, std::min(size, 2 * end_)));
    end_ += read_some(received_.data() + end_, received_.size() - end_);
  }
  begin_ += size;
  return {received_.data() + begin_ - size, size};
}

} // namespace clforge::protocol
