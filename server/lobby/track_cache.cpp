#include "lobby/track_cache.hpp"

#include <algorithm>

#include "base/named.hpp"

namespace hookline {
namespace {

constexpr int kEveryStage = 0xFFFF;

}  // namespace

TrackCache::TrackCache(const Settings& settings)
    : catalog_(
          settings.blaming("content",
                           [&] {
                             return Catalog({settings.content.begin(), settings.content.end()});
                           })),
      all_are_open_(settings.open_all_stages) {}

const TrackCache::Entry& TrackCache::get(const std::string& name_or_file) {
  if (const auto found = built_.find(name_or_file); found != built_.end()) return found->second;
  const Venue venue = catalog_.venue(name_or_file);
  return built_
      .emplace(name_or_file, Entry{venue, std::make_shared<const PackedCourse>(venue.course)})
      .first->second;
}

const Stage& TrackCache::stage_named(const std::string& name) const {
  return catalog_.data().stages[index_named(catalog_.data().stages, name, "stage")];
}

bool TrackCache::suits(const Stage& stage, const std::string& mode) const {
  return std::ranges::count(catalog_.modes_of(stage), mode) != 0;
}

// The stages are sorted by their order, and any one of an order opens the next.
int TrackCache::unlocked_for(const Player& player) const {
  if (all_are_open_) return kEveryStage;
  int open = 0;
  bool is_passed = true;
  for (const Stage& stage : catalog_.data().stages) {
    if (stage.unlock_order > open) {
      if (!is_passed) return open;
      open = stage.unlock_order;
      is_passed = false;
    }
    if (stage.unlock_order == open && player.finished_tracks.contains(stage.name)) is_passed = true;
  }
  return is_passed ? kEveryStage : open;
}

}  // namespace hookline
