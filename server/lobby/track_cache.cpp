#include "lobby/track_cache.hpp"

#include <algorithm>

#include "base/named.hpp"
#include "catalog/artworks.hpp"
#include "codec/art_codec.hpp"

namespace hookline {

TrackCache::TrackCache(const Settings& settings, const Log& log)
    : catalog_(settings.blaming("content", [&] {
        return Catalog({settings.content.begin(), settings.content.end()});
      })) {
  const auto build = [&](const std::string& name) {
    if (built_.contains(name)) return;
    const Venue venue = catalog_.venue(name);
    built_.emplace(name, Entry{venue, std::make_shared<const PackedCourse>(venue.course),
                               keep_art([&] { return track_artwork(venue.pieces); }, log)});
  };
  vehicle_art_ = keep_art([&] { return vehicle_artwork(catalog_.tuning()); }, log);
  if (!settings.track.empty()) settings.blaming("track", [&] { build(settings.track); });
  for (const Stage& stage : stages()) build(stage.name);
}

ArtTag TrackCache::keep_art(const std::function<Artwork()>& read, const Log& log) {
  try {
    const Artwork art = read();
    if (art.figures.empty()) return {};
    Bytes packed = pack_art(art);
    const ArtTag tag{checksum(packed), static_cast<std::uint32_t>(packed.size())};
    art_[tag.id] = std::move(packed);
    return tag;
  } catch (const InputError& error) {
    log.warn("some art is not sent, and is drawn plain: ", error.what());
    return {};
  }
}

ArtTag TrackCache::art_of(const std::string& track) const {
  for (const auto& [name, entry] : built_) {
    if (entry.venue.course->track.name == track) return entry.art;
  }
  return {};
}

ByteSpan TrackCache::art(std::uint64_t id) const {
  const auto found = art_.find(id);
  return found == art_.end() ? ByteSpan{} : found->second;
}

std::map<std::string, std::uint64_t> TrackCache::course_ids() const {
  std::map<std::string, std::uint64_t> ids;
  for (const auto& [name, entry] : built_) {
    for (const std::string& mode : entry.venue.modes) {
      ids[text(mode, " on ", entry.venue.course->track.name)] = entry.packed->ids_by_mode.at(mode);
    }
  }
  return ids;
}

std::vector<std::shared_ptr<const PackedCourse>> TrackCache::courses() const {
  std::vector<std::shared_ptr<const PackedCourse>> all;
  all.reserve(built_.size());
  for (const auto& [name, entry] : built_) all.push_back(entry.packed);
  return all;
}

const Stage& TrackCache::stage_named(const std::string& name) const {
  return stages()[index_named(stages(), name, "stage")];
}

bool TrackCache::suits(const Stage& stage, const std::string& mode) const {
  return std::ranges::count(get(stage.name).venue.modes, mode) != 0;
}

}  // namespace hookline
