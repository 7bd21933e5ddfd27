#ifndef HOOKLINE_C_API_STORE_HPP
#define HOOKLINE_C_API_STORE_HPP

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <type_traits>

namespace hookline {

// Owns the copies that one function of the C API hands out, so that nothing else the client does
// can leave the caller with a dangling pointer.
class Store {
 public:
  // Frees everything that it has handed out.
  Store& emptied() {
    memory_.release();
    return *this;
  }

  template <class Value>
  const Value* keep(const Value& value) {
    return std::construct_at(room_for<Value>(1), value);
  }

  const char* text(std::string_view words) {
    char* copy = room_for<char>(words.size() + 1);
    *std::ranges::copy(words, copy).out = '\0';
    return copy;
  }

  // An array of make(0), make(1), ...
  template <class Make>
  auto array(std::size_t count, Make make) {
    auto* first = room_for<std::remove_cvref_t<decltype(make(count))>>(count);
    for (std::size_t index = 0; index < count; ++index) {
      std::construct_at(first + index, make(index));
    }
    return first;
  }

  template <class Items, class Convert>
  auto list(const Items& items, Convert convert) {
    return array(items.size(), [&](std::size_t index) { return convert(items[index]); });
  }

 private:
  template <class Value>
  Value* room_for(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<Value>);
    return std::pmr::polymorphic_allocator<Value>(&memory_).allocate(count);
  }

  std::pmr::monotonic_buffer_resource memory_;
};

template <class Items>
std::int32_t count_of(const Items& items) {
  return static_cast<std::int32_t>(items.size());
}

constexpr std::int32_t truth(bool value) { return value ? 1 : 0; }

}  // namespace hookline

#endif
