#pragma once

#include "protocol/messages.hpp"

namespace clforge::protocol {

inline constexpr std::size_t max_data_size = std::size_t{1} << 20;
inline constexpr std::size_t max_message_size = std::size_t{512} << 20;

// Bulk data travels in pieces, so neither side holds a whole buffer for it. This is the size of the
// one that starts at `offset`.
inline std::size_t piece_size(std::uint64_t total, std::uint64_t offset) {
  return total - offset < max_data_size ? total - offset : max_data_size;
}

// A frame is "CLF", `M` for a message or `D` for data, the payload's size in four little-endian
// bytes, and the payload.
struct FrameHeader {
  static constexpr std::size_t length = 8;

  char kind;
  std::size_t size;

  std::string bytes() const;
  // Throws if it is none, or claims more than its kind may hold.
  static FrameHeader parse(std::string_view bytes);
};

Error damaged_frame(std::string cause);

// Frames over a stream of bytes.
class Channel {
public:
  Channel() = default;
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  virtual ~Channel() = default;

  // Small frames are held back until something is to be received, or until `flush`.
  void send(const Message& message);
  void send_data(std::string_view data);
  void flush();

  // These throw `Error` for a frame that is damaged or of the other kind.
  Message receive();
  // A piece of exactly this size, valid until the next call. A `Failure` in its place is thrown as
  // an `Error`.
  std::string_view receive_data(std::size_t size);

  // For a conversation that has messages of its own. What is received is valid until the next call.
  void send_payload(std::string_view payload) { send_frame('M', payload); }
  std::string_view receive_payload();

protected:
  // Each moves at least one byte, or throws.
  virtual std::size_t read_some(char* out, std::size_t size) = 0;
  virtual std::size_t write_some(std::string_view bytes) = 0;

private:
  struct Frame {
    char kind;
    std::string_view payload;
  };

  void send_frame(char kind, std::string_view payload);
  void write_all(std::string_view bytes);
  Frame receive_frame();
  std::string_view take(std::size_t size);

  std::string unsent_;
  std::string received_;
  std::size_t begin_ = 0; // What is in `received_` and not yet taken.
  std::size_t end_ = 0;
};

} // namespace clforge::protocol
