#ifndef HOOKLINE_LOBBY_TRACK_CACHE_HPP
#define HOOKLINE_LOBBY_TRACK_CACHE_HPP

#include <map>

#include "catalog/catalog.hpp"
#include "codec/race_codec.hpp"
#include "settings/settings.hpp"
#include "system/log.hpp"
#include "track/artwork.hpp"
#include "wire/race_messages.hpp"

namespace hookline {

// The server's content, with every track built before it listens. So no race waits for one, and a
// fault in a host's own stage stops the server at once.
class TrackCache {
 public:
  struct Entry {
    Venue venue;
    std::shared_ptr<const PackedCourse> packed;
    ArtTag art;

    std::size_t grid_size() const { return venue.course->track.grid.size(); }
  };

  // Art that cannot be sent gets a warning, and is left out.
  TrackCache(const Settings& settings, const Log& log);

  const Catalog& catalog() const { return catalog_; }
  const std::vector<Stage>& stages() const { return catalog_.data().stages; }
  // A stage's name, or the settings' track.
  const Entry& get(const std::string& name) const { return built_.at(name); }
  bool has(const std::string& name) const { return built_.contains(name); }
  std::vector<std::shared_ptr<const PackedCourse>> courses() const;
  // By "MODE on TRACK".
  std::map<std::string, std::uint64_t> course_ids() const;
  // Refuses an unknown name.
  const Stage& stage_named(const std::string& name) const;
  bool suits(const Stage& stage, const std::string& mode) const;
  ArtTag vehicle_art() const { return vehicle_art_; }
  // Of the track that has this name; none if there is no such track.
  ArtTag art_of(const std::string& track) const;
  // Packed; empty for an unknown id.
  ByteSpan art(std::uint64_t id) const;

 private:
  ArtTag keep_art(const std::function<Artwork()>& read, const Log& log);

  Catalog catalog_;
  std::map<std::uint64_t, Bytes> art_;
  ArtTag vehicle_art_;
  std::map<std::string, Entry> built_;
};

}  // namespace hookline

#endif
