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

// The bytes that a file begins with, and those of one more chunk.
Bytes chunk_file_start();
void append_chunk(Bytes& file, ChunkTag tag, std::uint32_t tick, ByteSpan payload);

class ChunkSink {
 public:
  ChunkSink() = default;
  ChunkSink(const ChunkSink&) = delete;
  ChunkSink& operator=(const ChunkSink&) = delete;
  virtual ~ChunkSink() = default;

  virtual void append(ChunkTag tag, std::uint32_t tick, ByteSpan payload) = 0;
  // Throws if some of it is known to be lost.
  virtual void check() const {}
};

// Writes each chunk at once, and so waits for the disk.
class ChunkWriter final : public ChunkSink {
 public:
  // Replaces an older recording. Refuses any other file, and a path that cannot be written.
  explicit ChunkWriter(const std::filesystem::path& path);

  void append(ChunkTag tag, std::uint32_t tick, ByteSpan payload) override;
  void check() const override;

 private:
  struct Close {
    void operator()(std::FILE* file) const { (void)std::fclose(file); }
  };

  void write(ByteSpan bytes);

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Close> file_;
  std::error_code failure_;
};

}  // namespace hookline

#endif
