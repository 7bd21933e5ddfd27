#include "client/art_cache.hpp"

#include <algorithm>
#include <fstream>

#include "codec/art_codec.hpp"

namespace hookline {

std::shared_ptr<const Artwork> ArtCache::find(std::uint64_t id) const {
  const auto found = std::ranges::find(recent_, id, &decltype(recent_)::value_type::first);
  return found == recent_.end() ? nullptr : found->second;
}

bool ArtCache::is_settled(ArtTag tag) {
  const auto known = std::ranges::find(recent_, tag.id, &decltype(recent_)::value_type::first);
  if (known != recent_.end()) std::rotate(recent_.begin(), known, known + 1);
  if (tag.size == 0 || known != recent_.end()) return true;
  if (tag.id == wanted_.id) return false;
  Bytes saved(tag.size <= kMaxPackedArtBytes ? tag.size : 0);
  std::ifstream(folder_ / text(tag.id), std::ios::binary)
      .read(reinterpret_cast<char*>(saved.data()), std::ssize(saved));
  if (!saved.empty() && checksum(saved) != tag.id) return false;
  settle(tag.id, saved);
  return true;
}

void ArtCache::settle(std::uint64_t id, ByteSpan packed) {
  constexpr std::size_t kKept = 4;
  if (recent_.size() == kKept) recent_.pop_back();
  recent_.emplace_front(id, nullptr);
  try {
    if (checksum(packed) != id) refuse("it is too large, or not what the server announced");
    recent_.front().second = std::make_shared<const Artwork>(unpack_art(packed));
  } catch (const InputError& error) {
    problem_ = error.what();
  }
}

std::optional<fb::FetchCourseT> ArtCache::next_request(ArtTag tag) {
  constexpr std::size_t kBytesInFlight = 2 * kCoursePartBytes;  // so that snapshots get through
  if (wanted_.id != tag.id) {
    wanted_ = tag;
    download_.clear();
    bytes_requested_ = 0;
  }
  if (bytes_requested_ >= std::min<std::size_t>(tag.size, download_.size() + kBytesInFlight))
    return std::nullopt;
  fb::FetchCourseT request;
  request.id = tag.id;
  request.offset = std::exchange(bytes_requested_, bytes_requested_ + kCoursePartBytes);
  return request;
}

void ArtCache::take(const fb::CoursePartT& part) {
  if (wanted_.size == 0 || part.id != wanted_.id || part.offset != download_.size()) return;
  download_.insert(download_.end(), part.bytes.begin(), part.bytes.end());
  if (download_.size() < wanted_.size) return;
  const Bytes packed = std::exchange(download_, {});
  wanted_ = {};
  settle(part.id, packed);
  if (find(part.id)) save(part.id, packed);
}

// It is only a cache, so a full disk is no error.
void ArtCache::save(std::uint64_t id, ByteSpan packed) const {
  constexpr std::size_t kFilesKept = 32;
  std::error_code ignored;
  create_directories(folder_, ignored);
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  for (const auto& file : std::filesystem::directory_iterator(folder_, ignored)) {
    files.emplace_back(file.last_write_time(ignored), file.path());
  }
  if (files.size() >= kFilesKept) remove(std::ranges::min(files).second, ignored);
  std::ofstream(folder_ / text(id), std::ios::binary)
      .write(reinterpret_cast<const char*>(packed.data()), std::ssize(packed));
}

}  // namespace hookline
