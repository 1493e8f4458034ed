#include "target/connection.hpp"

#include "base/text.hpp"
#include "protocol/channel.hpp"

#include <fcntl.h>
#include <fmt/core.h>

namespace clforge {
namespace {

using protocol::Relay;

// The station sends a beat every few seconds. Seconds are counted, not read off the clock, so that
// a command that was suspended does not blame the target.
constexpr int silent_seconds_limit = 30;

std::shared_ptr<Descriptor> own_copy(int stream) {
  return std::make_shared<Descriptor>(stream < 0 ? ::open("/dev/null", O_RDWR | O_CLOEXEC)
                                                 : ::fcntl(stream, F_DUPFD_CLOEXEC, 3));
}

// This process's own streams are shared with others, which expect them to block.
std::shared_ptr<Descriptor> own_sink(int stream) {
  auto copy = own_copy(stream);
  if (stream > STDERR_FILENO)
    ::fcntl(copy->get(), F_SETFL, ::fcntl(copy->get(), F_GETFL) | O_NONBLOCK);
  return copy;
}

std::string start_request(const Command& command, bool merges_errors) {
  protocol::Fields fields = {command.folder, merges_errors ? "1" : "0",
                             std::to_string(command.words.size())};
  fields.insert(fields.end(), command.words.begin(), command.words.end());
  for (const auto& [name, value] : command.variables)
    fields.push_back(value ? name + "=" + *value : name);
  std::string request = protocol::pack(fields);
  if (request.size() > protocol::max_data_size / 2)
    throw Error("cannot start " + in_quotes(command.words.at(0)))
        .because("its arguments are longer than " + size_text(protocol::max_data_size / 2));
  return request;
}

} // namespace

class Connection::Program final : public Child {
public:
  explicit Program(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {
    const std::lock_guard lock(connection_->mutex_);
    number = connection_->next_number_++;
    state = &connection_->programs_[number];
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  ~Program() override {
    connection_->post([&relay = connection_->relay_, number = number] {
      relay->send(Relay::Kind::kill, number);
      for (const int which : {0, 1, 2})
        relay->drop_stream(Relay::stream_of(number, which));
    });
    const std::lock_guard lock(connection_->mutex_);
    connection_->programs_.erase(number);
  }

  bool wait_until(Clock::time_point deadline) const override {
    const auto is_over = [&] { return state->has_delivered || connection_->loss_; };
    std::unique_lock lock(connection_->mutex_);
    return is_over() ||
           (deadline > Clock::now() && connection_->changed_.wait_until(lock, deadline, is_over));
  }

  ExitStatus finish() override {
    connection_->post([&relay = connection_->relay_, number = number] {
      relay->send(Relay::Kind::kill, number);
    });
    const auto lock = connection_->await([&] { return state->status.has_value(); });
    return *state->status;
  }

  std::uint32_t number;
  const State* state;

private:
  std::shared_ptr<Connection> connection_;
};

Connection::Connection(std::string name, std::unique_ptr<TargetShell> shell,
                       TargetShell::Streams streams)
    : name_(std::move(name)), shell_(std::move(shell)),
      relay_(std::in_place, std::move(streams.from), std::move(streams.to)) {
  ::fcntl(wake_.write_end.get(), F_SETFL, O_NONBLOCK);
  thread_ = std::thread([this] { work(); });
}

Connection::~Connection() {
  post([this] { is_closing_ = true; });
  thread_.join();
}

const Connection::Hello& Connection::hello() {
  const auto lock = await([&] { return hello_.has_value(); });
  return *hello_;
}

std::unique_ptr<Child> Connection::start(const Command& command, const SpawnOptions& options) {
  auto program = std::make_unique<Program>(shared_from_this());
  post([this, number = program->number,
        request = start_request(command, options.output == options.errors),
        input = own_copy(options.input), output = own_sink(options.output),
        errors = own_sink(options.errors)] {
    relay_->send(Relay::Kind::start, number, request);
    relay_->send_stream(Relay::stream_of(number, 0), std::move(*input));
    relay_->receive_stream(Relay::stream_of(number, 1), std::move(*output));
    relay_->receive_stream(Relay::stream_of(number, 2), std::move(*errors));
  });
  const auto lock = await([&] { return program->state->start_failure.has_value(); });
  if (const std::string& cause = *program->state->start_failure; !cause.empty())
    throw Error(fmt::format("cannot start `{}` on `{}`", command.words.at(0), name_))
        .because(cause);
  return program;
}

bool Connection::is_lost() const {
  const std::lock_guard lock(mutex_);
  return loss_.has_value();
}

void Connection::post(std::function<void()> action) {
  const std::lock_guard lock(mutex_);
  if (loss_)
    return;
  posted_.push_back(std::move(action));
  [[maybe_unused]] const auto written = ::write(wake_.write_end.get(), "", 1);
}

std::unique_lock<std::mutex> Connection::await(const std::function<bool()>& is_done) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return is_done() || loss_; });
  if (!is_done())
    throw ConnectionLost(*loss_);
  return lock;
}

void Connection::work() {
  std::string cause;
  try {
    cause = relay_until_lost();
  } catch (const std::exception& error) {
    cause = error.what();
  }
  // The lock is held meanwhile, so that whoever sees a stream end can ask why.
  const std::lock_guard lock(mutex_);
  relay_.reset();
  posted_.clear();
  const std::string last_words = shell_->last_words();
  loss_ = Error(fmt::format("the connection to `{}` was lost", name_))
              .because(cause.empty() ? last_words : cause);
  changed_.notify_all();
}

// Gives the cause, unless the link just closed.
std::string Connection::relay_until_lost() {
  for (int silent_seconds = 0; silent_seconds < silent_seconds_limit;) {
    if (const std::lock_guard lock(mutex_); true) {
      for (const auto& action : std::exchange(posted_, {}))
        action();
      if (is_closing_)
        return "";
      for (auto& [number, state] : programs_)
        if (state.status && !state.has_delivered &&
            !relay_->is_receiving(Relay::stream_of(number, 1)) &&
            !relay_->is_receiving(Relay::stream_of(number, 2))) {
          state.has_delivered = true;
          changed_.notify_all();
        }
    }
    const Relay::Link link =
        relay_->step(wake_.read_end, 1000, std::bind_front(&Connection::handle, this));
    if (link == Relay::Link::closed)
      return "";
    if (link != Relay::Link::silent)
      silent_seconds = link == Relay::Link::heard ? 0 : silent_seconds + 1;
  }
  return fmt::format("it has been silent for {} s", silent_seconds_limit);
}

void Connection::handle(Relay::Kind kind, std::uint32_t number, std::string_view body) {
  using protocol::number_in;
  const std::lock_guard lock(mutex_);
  State forgotten;
  State& state = programs_.contains(number) ? programs_[number] : forgotten;
  if (kind == Relay::Kind::beat) {
    shell_->collect_messages();
  } else if (kind == Relay::Kind::started) {
    state.start_failure = body;
  } else if (kind == Relay::Kind::ended) {
    const protocol::Fields fields = protocol::unpack(body, 2);
    state.status = {static_cast<int>(number_in(fields[0])), static_cast<int>(number_in(fields[1]))};
  } else if (kind == Relay::Kind::hello && !hello_) {
    const protocol::Fields fields = protocol::unpack(body, 3);
    hello_ = {fields[0], fields[1], static_cast<unsigned>(number_in(fields[2]))};
    for (auto entry = fields.begin() + 3; entry != fields.end(); ++entry)
      if (const std::size_t equals = entry->find('='); equals != std::string::npos)
        hello_->variables.emplace(entry->substr(0, equals), entry->substr(equals + 1));
  } else {
    throw protocol::damaged_frame("its kind is unknown");
  }
  changed_.notify_all();
}

} // namespace clforge
