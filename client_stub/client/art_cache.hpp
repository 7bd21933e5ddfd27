#ifndef HOOKLINE_CLIENT_ART_CACHE_HPP
#define HOOKLINE_CLIENT_ART_CACHE_HPP

#include <deque>
#include <filesystem>

#include "track/artwork.hpp"
#include "wire/messages.hpp"
#include "wire/race_messages.hpp"

namespace hookline {

// Hosts' art by its checksum: in memory, on disk, or on its way from one server at a time.
class ArtCache {
 public:
  explicit ArtCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Null unless it is there and sound.
  std::shared_ptr<const Artwork> find(std::uint64_t id) const;
  // Why art has been refused since the last call, if any has.
  std::string take_problem() { return std::exchange(problem_, {}); }

  // Whether there is nothing to fetch: it is there, or has been refused.
  bool is_settled(ArtTag tag);
  std::optional<fb::FetchCourseT> next_request(ArtTag tag);
  void take(const fb::CoursePartT& part);
  void forget_download() { wanted_ = {}; }

 private:
  void settle(std::uint64_t id, ByteSpan packed);
  void save(std::uint64_t id, ByteSpan packed) const;

  std::filesystem::path folder_;
  std::deque<std::pair<std::uint64_t, std::shared_ptr<const Artwork>>> recent_;
  ArtTag wanted_;
  Bytes download_;
  std::uint32_t bytes_requested_ = 0;
  std::string problem_;
};

}  // namespace hookline

#endif
