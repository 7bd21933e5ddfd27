#include "base/bytes.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

namespace hookline {

static_assert(std::endian::native == std::endian::little, "hashes and files are little-endian");

std::uint64_t checksum(ByteSpan bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace hookline
