#include "protocol/compression.hpp"

#include <zstd.h>

#include "base/error.hpp"

namespace hookline {

Bytes compress(ByteSpan plain) {
  constexpr int kLevel = 1;
  Bytes frame(ZSTD_compressBound(plain.size()));
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), plain.data(), plain.size(), kLevel);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  frame.resize(size);
  frame.shrink_to_fit();
  return frame;
}

Bytes decompress(ByteSpan frame, std::size_t limit) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size >= ZSTD_CONTENTSIZE_ERROR) refuse("it is not zstd data of a known size");
  if (size > limit) refuse("it unpacks to ", size, " bytes; the limit is ", limit);
  Bytes plain(size);
  if (ZSTD_decompress(plain.data(), plain.size(), frame.data(), frame.size()) != size) {
    refuse("its compressed data is malformed");
  }
  return plain;
}

}  // namespace hookline
