#ifndef HOOKLINE_PROTOCOL_COMPRESSION_HPP
#define HOOKLINE_PROTOCOL_COMPRESSION_HPP

#include "base/bytes.hpp"

namespace hookline {

// One zstd frame that states its size.
Bytes compress(ByteSpan plain);
Bytes decompress(ByteSpan frame, std::size_t limit);

}  // namespace hookline

#endif
