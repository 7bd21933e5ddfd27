#ifndef HOOKLINE_WIRE_BITS_HPP
#define HOOKLINE_WIRE_BITS_HPP

// Numbers packed by the bit, lowest bit first, as protocol/README.md describes.

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace hookline {

struct BitRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

class BitWriter {
 public:
  static constexpr unsigned kMostBits = 56;  // in one call

  void bits(std::uint64_t value, unsigned count) {
    const std::size_t byte = size_ / 8;
    if (bytes_.size() < byte + 2 * sizeof value) bytes_.resize(2 * byte + 64);
    value = value << (size_ % 8) | (bytes_[byte] & ((1U << (size_ % 8)) - 1));
    std::memcpy(&bytes_[byte], &value, sizeof value);
    size_ += count;
  }
  void flag(bool value) { bits(value ? 1 : 0, 1); }
  // Exponential-Golomb: `order` + 1 bits below 2^order, and two more for each doubling.
  void count(std::uint32_t value, unsigned order = 0) {
    const std::uint64_t shifted = value + (std::uint64_t{1} << order);
    const auto width = static_cast<unsigned>(std::bit_width(shifted)) - 1;
    const std::uint64_t code = (shifted - (std::uint64_t{1} << width)) << 1U | 1U;
    const unsigned zeros = width - order;
    if (zeros + width < kMostBits) return bits(code << zeros, zeros + width + 1);
    bits(0, zeros);
    bits(code, width + 1);
  }
  void difference(std::int32_t value, unsigned order = 0) {
    count(static_cast<std::uint32_t>(value) << 1U ^ (value < 0 ? ~0U : 0U), order);
  }
  void append(const BitWriter& other, BitRange range) {
    for (std::uint32_t done = 0; done < range.count; done += kMostBits) {
      const unsigned count = std::min(kMostBits, range.count - done);
      const std::size_t first = range.first + done;
      std::uint64_t word = 0;
      std::memcpy(&word, &other.bytes_[first / 8], sizeof word);
      bits(word >> (first % 8) & ((std::uint64_t{1} << count) - 1), count);
    }
  }

  void clear() { size_ = 0; }
  std::size_t bit_count() const { return size_; }
  BitRange range_from(std::size_t first) const {
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(size_ - first)};
  }
  ByteSpan bytes() const { return std::span(bytes_).first((size_ + 7) / 8); }

 private:
  Bytes bytes_;
  std::size_t size_ = 0;
};

// Refuses to read past the end.
class BitReader {
 public:
  explicit BitReader(ByteSpan bytes) : bytes_(bytes) {}

  // Up to 32 bits.
  std::uint32_t bits(unsigned count) {
    const std::uint64_t ahead = peek();
    position_ += count;
    if (position_ > 8 * bytes_.size()) refuse("the message ends too soon");
    return static_cast<std::uint32_t>(ahead & ((std::uint64_t{1} << count) - 1));
  }
  bool flag() { return bits(1) != 0; }
  // The flag before a part that a message may end without.
  bool goes_on() { return position_ < 8 * bytes_.size() && flag(); }
  std::uint32_t count(unsigned order = 0) {
    const unsigned width = order + static_cast<unsigned>(std::countr_zero(peek()));
    if (width > 32) refuse("the message holds a number that is too large");
    position_ += width - order + 1;
    return static_cast<std::uint32_t>(bits(width) + (std::uint64_t{1} << width) -
                                      (std::uint64_t{1} << order));
  }
  std::int32_t difference(unsigned order = 0) {
    const std::uint32_t folded = count(order);
    return static_cast<std::int32_t>(folded >> 1U ^ (0U - (folded & 1U)));
  }
  std::uint32_t count_up_to(std::size_t limit, unsigned order = 0) {
    const std::uint32_t value = count(order);
    if (value > limit) refuse("the message holds a count above its limit");
    return value;
  }

 private:
  std::uint64_t peek() const {
    const std::size_t byte = position_ / 8;
    std::uint64_t word = 0;
    if (byte + sizeof word <= bytes_.size()) {
      std::memcpy(&word, &bytes_[byte], sizeof word);
    } else {
      for (std::size_t i = byte; i < bytes_.size(); ++i) {
        word |= std::uint64_t{bytes_[i]} << (8 * (i - byte));
      }
    }
    return word >> (position_ % 8);
  }

  ByteSpan bytes_;
  std::size_t position_ = 0;
};

// Differences wrap, so that any 32 bits can follow any others.
inline std::int32_t wrapping_add(std::int64_t a, std::int64_t b) {
  return static_cast<std::int32_t>(a + b);
}

}  // namespace hookline

#endif
