#pragma once

#include "base/descriptor.hpp"
#include "protocol/fields.hpp"

#include <deque>
#include <functional>
#include <map>

namespace clforge::protocol {

// Carries the standard streams of many programs over one link, between the command and the station
// on a target. Each side has one, which one thread works.
//
// A packet is a data frame that holds its kind, a 32-bit number and a body. A stream may have only
// so much on its way, so one whose reader is slow holds up no other.
class Relay {
public:
  enum class Kind : char {
    // The relay's own, with a stream's number.
    data = 'd',
    credit = 'c',
    end = 'e',
    // From the command, with a program's number.
    start = 's', // Folder; "1" to merge errors with output; count of words; words; variables.
    kill = 'k',
    // From the station.
    hello = 'h',   // The agent's signature; clforge's folder; count of cores; variables.
    beat = 'b',    // Shows that the link lives.
    started = 't', // Empty, or why it could not be.
    ended = 'x',   // Exit code; signal.
  };
  using Handler = std::function<void(Kind, std::uint32_t number, std::string_view body)>;
  enum class Link { heard, silent, timed_out, closed };

  // The stream of a program's standard input (0), output (1) or errors (2).
  static std::uint32_t stream_of(std::uint32_t program, int which) { return program * 4 + which; }

  Relay(Descriptor input, Descriptor output);

  void send(Kind kind, std::uint32_t number, std::string_view body = {});
  // Sends what `source` gives.
  void send_stream(std::uint32_t stream, Descriptor source);
  // Writes what arrives to `sink`, and closes it at the stream's end. If `sink` blocks, so does
  // all.
  void receive_stream(std::uint32_t stream, Descriptor sink);
  // Sends what its source holds now, and ends it.
  void finish_stream(std::uint32_t stream);
  void drop_stream(std::uint32_t stream);
  bool is_receiving(std::uint32_t stream) const { return sinks_.contains(stream); }

  // Waits until something can be moved or `wake` has bytes, which it takes, and moves it. Throws
  // for a damaged frame.
  Link step(const Descriptor& wake, int timeout_ms, const Handler& handle);

private:
  // Bytes that wait for a descriptor.
  struct Outlet {
    Descriptor descriptor;
    std::deque<std::string> pieces;
    std::size_t offset = 0; // Into the first piece.
    std::size_t size = 0;
    std::size_t uncredited = 0;
    bool has_ended = false;

    void add(std::string piece);
    // False if the reader has gone.
    bool write();
  };
  struct Source {
    Descriptor descriptor;
    std::size_t in_flight = 0;
  };

  bool read_source(std::uint32_t stream);
  void write_sink(std::uint32_t stream);
  bool read_link(const Handler& handle);
  void dispatch(Kind kind, std::uint32_t number, std::string_view body, const Handler& handle);

  Descriptor input_;
  Outlet output_;
  std::string received_;
  std::map<std::uint32_t, Source> sources_;
  std::map<std::uint32_t, Outlet> sinks_;
};

} // namespace clforge::protocol
