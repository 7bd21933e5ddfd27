#ifndef HOOKLINE_BASE_BYTES_HPP
#define HOOKLINE_BASE_BYTES_HPP

#include <cstdint>
#include <span>
#include <vector>

namespace hookline {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

// XXH3, 64 bits.
std::uint64_t checksum(ByteSpan bytes);

template <class Plain>
ByteSpan bytes_of(std::span<Plain> values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()};
}

}  // namespace hookline

#endif
