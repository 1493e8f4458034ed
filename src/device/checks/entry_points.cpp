// The functions that instrumented code calls. Each number comes in 64 bits.

#include "device/checks/checker.hpp"

#include <map>

namespace clforge::device::checks {
namespace {

using Number = std::uint64_t;

Checker& checker(Context* context) {
  return *static_cast<Checker*>(context);
}

template <unsigned Size>
[[gnu::noinline]] Source read(Context* context, Who who, Number what, std::byte* pointer) noexcept {
  return checker(context).read<Size>(who, {what}, pointer);
}

template <unsigned Size>
[[gnu::noinline]] void write(Context* context, Who who, Number what, std::byte* pointer,
                             const std::byte* value, const std::uint8_t* shadow) noexcept {
  checker(context).write<Size>(who, {what}, pointer, value, shadow);
}

template <unsigned Size>
Source read_local(Context* context, Who who, Number what, std::byte* pointer) noexcept {
  if (checker(context).read_local<Size>(who, {what}, pointer)) [[likely]]
    return {pointer, no_shadow.data()};
  return read<Size>(context, who, what, pointer);
}

template <unsigned Size>
void write_local(Context* context, Who who, Number what, std::byte* pointer, const std::byte* value,
                 const std::uint8_t* shadow) noexcept {
  if (!checker(context).write_local<Size>(who, {what}, pointer, value, shadow)) [[unlikely]]
    write<Size>(context, who, what, pointer, value, shadow);
}

void copy(Context* context, Who who, Number to_what, std::byte* to, Number from_what,
          std::byte* from, Number size) noexcept {
  checker(context).copy(who, {to_what}, to, {from_what}, from, size);
}

void fill(Context* context, Who who, Number what, std::byte* to, Number byte,
          Number size) noexcept {
  checker(context).fill(who, {what}, to, static_cast<int>(byte), size);
}

Source atomic(Context* context, Who who, Number what, std::byte* pointer, Number action,
              Number order, Number scope) noexcept {
  return checker(context).atomic(who, {what}, pointer, static_cast<AtomicAction>(action),
                                 static_cast<MemoryOrder>(order), static_cast<MemoryScope>(scope));
}

void fence(Context* context, Who who, Number order, Number scope) noexcept {
  checker(context).fence(who, static_cast<MemoryOrder>(order), static_cast<MemoryScope>(scope));
}

void member(Context* context, Who who, Number what, const std::byte* pointer,
            const std::byte* begin, Number member, Number access) noexcept {
  checker(context).member(who, {what}, pointer, begin, member, static_cast<Access>(access));
}

void vector(Context* context, Who who, Number what, const std::byte* pointer,
            Number access) noexcept {
  checker(context).vector(who, {what}, pointer, static_cast<Access>(access));
}

void component(Context* context, Who who, std::int64_t index, Number count) noexcept {
  checker(context).component(who, index, count);
}

void divide_by_zero(Context* context, Who who) noexcept {
  checker(context).divide_by_zero(who);
}

void escape(Context* context, Who who, Number variable, const std::byte* pointer) noexcept {
  checker(context).escape(who, variable, pointer);
}

Number variable_of(Context* context, Who who, const std::byte* pointer) noexcept {
  return checker(context).variable_of(who, pointer);
}

void declare(Context* context, Who who, Number variable) noexcept {
  checker(context).declare(who, variable);
}

void first_read(Context* context, Who who, Number variable, std::uint8_t* shadow,
                Number size) noexcept {
  checker(context).first_read(who, variable, 0, {shadow, size});
}

void use(Context* context, Who who, Number use, const std::uint8_t* shadow, Number size) noexcept {
  checker(context).use(who, static_cast<Use>(use), {shadow, size});
}

const std::uint8_t* image(Context* context, Who who, const ImageAccess* access) noexcept {
  return checker(context).image(who, *access);
}

Number async_copy(Context* context, Who who, const AsyncCopy* copy) noexcept {
  return checker(context).async_copy(who, *copy);
}

void wait(Context* context, Who who, Number what, std::byte* events, std::int64_t count) noexcept {
  checker(context).wait(who, {what}, events, count);
}

void agree(Context* context, Who who, Number value) noexcept {
  checker(context).agree(who, value);
}

// Loops over a work-group call this in place of a barrier.
void pass_barrier(const clforge_work_item* item, unsigned word) noexcept {
  checker(static_cast<Context*>(item->checker)).pass_barrier(word);
}

} // namespace

#define ENTRY(name) {#name, reinterpret_cast<void*>(&(name))}
// NOLINTNEXTLINE(bugprone-macro-parentheses): a template's name cannot have them.
#define SIZED(name, size) {#name "_" #size, reinterpret_cast<void*>(&(name<size>))}
#define EACH_SIZE(name)                                                                            \
  SIZED(name, 1), SIZED(name, 2), SIZED(name, 4), SIZED(name, 8), SIZED(name, 16)

void* function_named(std::string_view symbol) {
  static const std::map<std::string_view, void*> functions = {
      SIZED(read, 0),     SIZED(write, 0),       EACH_SIZE(read),
      EACH_SIZE(write),   EACH_SIZE(read_local), EACH_SIZE(write_local),
      ENTRY(copy),        ENTRY(fill),           ENTRY(atomic),
      ENTRY(fence),       ENTRY(member),         ENTRY(vector),
      ENTRY(component),   ENTRY(divide_by_zero), ENTRY(escape),
      ENTRY(variable_of), ENTRY(declare),        ENTRY(first_read),
      ENTRY(use),         ENTRY(image),          ENTRY(async_copy),
      ENTRY(wait),        ENTRY(agree),          ENTRY(pass_barrier)};
  symbol.remove_prefix(function_prefix.size());
  return functions.at(symbol.substr(0, symbol.find('.')));
}

} // namespace clforge::device::checks
