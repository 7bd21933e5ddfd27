#include "lobby/track_cache.hpp"

#include <algorithm>

#include "base/named.hpp"

namespace hookline {

TrackCache::TrackCache(const Settings& settings)
    : catalog_(settings.blaming("content", [&] {
        return Catalog({settings.content.begin(), settings.content.end()});
      })) {
  const auto build = [&](const std::string& name) {
    if (built_.contains(name)) return;
    const Venue venue = catalog_.venue(name);
    built_.emplace(name, Entry{venue, std::make_shared<const PackedCourse>(venue.course)});
  };
  if (!settings.track.empty()) settings.blaming("track", [&] { build(settings.track); });
  for (const Stage& stage : stages()) build(stage.name);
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

const Stage& TrackCache::stage_named(const std::string& name) const {
  return stages()[index_named(stages(), name, "stage")];
}

bool TrackCache::suits(const Stage& stage, const std::string& mode) const {
  return std::ranges::count(get(stage.name).venue.modes, mode) != 0;
}

}  // namespace hookline
