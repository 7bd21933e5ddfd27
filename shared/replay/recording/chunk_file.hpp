#ifndef HOOKLINE_RECORDING_CHUNK_FILE_HPP
#define HOOKLINE_RECORDING_CHUNK_FILE_HPP

// The container of a recording: a signature, then checksummed chunks (protocol/README.md).

#include <array>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/bytes.hpp"

namespace hookline {

using ChunkTag = std::array<char, 4>;
inline constexpr ChunkTag kHeadChunk{'H', 'E', 'A', 'D'};
inline constexpr ChunkTag kCourseChunk{'C', 'R', 'S', 'E'};
inline constexpr ChunkTag kTickChunk{'T', 'I', 'C', 'K'};
inline constexpr ChunkTag kKeyframeChunk{'K', 'E', 'Y', 'F'};
inline constexpr ChunkTag kOutcomeChunk{'D', 'O', 'N', 'E'};

struct Chunk {
  ChunkTag tag{};
  std::uint32_t tick = 0;  // at which its contents begin
  std::size_t offset = 0;  // of its header in the file
  ByteSpan payload;
};

struct ChunkList {
  std::vector<Chunk> chunks;
  std::optional<std::size_t> cut_at;  // the offset of a last chunk that is not whole
};

// Refuses a file of another kind or version, and a damaged chunk.
ChunkList split_into_chunks(ByteSpan file);

// The offset just after a chunk.
std::size_t end_of(const Chunk& chunk);

// Whatever the disk does not take is kept, and goes first the next time.
class ChunkWriter {
 public:
  // Replaces an older recording. Refuses any other file, and a path that cannot be written.
  explicit ChunkWriter(const std::filesystem::path& path);
  // Goes on after the first `size` bytes of a file, or from 0 makes it and its folder. Not even a
  // file that cannot be opened yet is an error.
  ChunkWriter(std::filesystem::path path, std::size_t size);

  void append(ChunkTag tag, std::uint32_t tick, ByteSpan payload);
  // Tries again, and returns what is wrong; nothing once everything is written.
  std::string retry();
  // Both throw if anything is still unwritten. sync() also waits until a power cut would spare it.
  void flush();
  void sync();

 private:
  struct Close {
    void operator()(std::FILE* file) const { (void)std::fclose(file); }
  };

  bool open();
  bool write_pending();

  std::filesystem::path path_;
  std::size_t kept_size_;
  std::unique_ptr<std::FILE, Close> file_;
  Bytes pending_;
};

}  // namespace hookline

#endif
