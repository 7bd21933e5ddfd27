#include "recording/chunk_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/error.hpp"

namespace hookline {
namespace {

constexpr std::array<std::uint8_t, 8> kSignature{'H', 'O', 'O', 'K', 'L', 'I', 'N', 'E'};
constexpr std::uint32_t kFormatVersion = 1;
constexpr std::size_t kMaxChunks = 1'000'000;

// The header has a checksum of its own, so that a damaged size cannot pass for a file cut short.
struct ChunkHeader {
  ChunkTag tag{};
  std::uint32_t tick = 0;
  std::uint32_t size = 0;
  std::uint32_t payload_check = 0;
  std::uint32_t header_check = 0;

  std::uint32_t own_checksum() const {
    return static_cast<std::uint32_t>(
        checksum(bytes_of(std::span(this, 1)).first(offsetof(ChunkHeader, header_check))));
  }
};

template <class Plain>
Plain read_plain(ByteSpan bytes) {
  Plain value{};
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

void append_to(Bytes& bytes, ByteSpan more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

std::filesystem::path unless_precious(std::filesystem::path path) {
  std::error_code absent;
  if (!is_regular_file(path, absent) || file_size(path) == 0) return path;
  std::array<char, kSignature.size()> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  if (!std::ranges::equal(start, kSignature)) {
    refuse(path.string(), ": this file is not a recording, so it is not replaced by one");
  }
  return path;
}

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

ChunkList split_into_chunks(ByteSpan file) {
  std::size_t offset = kSignature.size() + sizeof kFormatVersion;
  if (file.size() < offset || !std::ranges::equal(file.first(kSignature.size()), kSignature)) {
    refuse("this is not a Hookline recording");
  }
  if (const auto version = read_plain<std::uint32_t>(file.subspan(kSignature.size()));
      version != kFormatVersion) {
    refuse("the recording has format version ", version, ", and this Hookline reads version ",
           kFormatVersion);
  }
  ChunkList list;
  while (offset < file.size()) {
    const ByteSpan rest = file.subspan(offset);
    // After a power cut, a file can end in zeros where its last writes should be.
    if (rest.size() < sizeof(ChunkHeader) ||
        std::ranges::all_of(rest, [](std::uint8_t byte) { return byte == 0; })) {
      break;
    }
    const auto header = read_plain<ChunkHeader>(rest);
    if (header.header_check != header.own_checksum()) {
      refuse("the recording is damaged: the chunk header at byte ", offset, " fails its checksum");
    }
    if (header.size > rest.size() - sizeof header) break;
    const ByteSpan payload = rest.subspan(sizeof header, header.size);
    if (header.payload_check != static_cast<std::uint32_t>(checksum(payload))) {
      refuse("the recording is damaged: the chunk at byte ", offset, ", from tick ", header.tick,
             ", fails its checksum");
    }
    if (list.chunks.size() == kMaxChunks) {
      refuse("the recording has more chunks than the limit of ", kMaxChunks);
    }
    list.chunks.push_back({header.tag, header.tick, offset, payload});
    offset += sizeof header + header.size;
  }
  if (offset < file.size()) list.cut_at = offset;
  return list;
}

std::size_t end_of(const Chunk& chunk) {
  return chunk.offset + sizeof(ChunkHeader) + chunk.payload.size();
}

Bytes chunk_file_start() {
  Bytes start(kSignature.size() + sizeof kFormatVersion);
  std::ranges::copy(kSignature, start.begin());
  std::memcpy(&start[kSignature.size()], &kFormatVersion, sizeof kFormatVersion);
  return start;
}

void append_chunk(Bytes& file, ChunkTag tag, std::uint32_t tick, ByteSpan payload) {
  ChunkHeader header{tag, tick, static_cast<std::uint32_t>(payload.size()),
                     static_cast<std::uint32_t>(checksum(payload))};
  header.header_check = header.own_checksum();
  append_to(file, bytes_of(std::span(&header, 1)));
  append_to(file, payload);
}

ChunkWriter::ChunkWriter(const std::filesystem::path& path)
    : path_(unless_precious(path)), file_(std::fopen(path.c_str(), "wbe")) {
  if (!file_) refuse(path.string(), ": cannot write the recording: ", last_error().message());
  write(chunk_file_start());
}

void ChunkWriter::append(ChunkTag tag, std::uint32_t tick, ByteSpan payload) {
  Bytes chunk;
  append_chunk(chunk, tag, tick, payload);
  write(chunk);
}

// After a failure nothing more is written, so that the file is cut short and not damaged.
void ChunkWriter::write(ByteSpan bytes) {
  if (!failure_ && (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
                    std::fflush(file_.get()) != 0)) {
    failure_ = last_error();
  }
}

void ChunkWriter::check() const {
  if (!failure_) return;
  throw std::runtime_error(text(path_.string(), " is incomplete: ", failure_.message()));
}

}  // namespace hookline
