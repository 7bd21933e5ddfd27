#include "server/venues.hpp"

#include <algorithm>

#include "base/named.hpp"

namespace hookline {
namespace {

constexpr int kEveryStage = 0xFFFF;

}  // namespace

Venues::Venues(const Settings& settings)
    : catalog_(
          settings.blaming("content",
                           [&] {
                             return Catalog({settings.content.begin(), settings.content.end()});
                           })),
      all_are_open_(settings.open_all_stages) {}

const Venues::Entry& Venues::get(const std::string& name_or_file) {
  if (const auto found = built_.find(name_or_file); found != built_.end()) return found->second;
  const Venue venue = catalog_.venue(name_or_file);
  return built_.emplace(name_or_file, Entry{venue, PackedCourse(venue.course)}).first->second;
}

const Stage& Venues::stage_named(const std::string& name) const {
  return catalog_.data().stages[index_named(catalog_.data().stages, name, "stage")];
}

bool Venues::suits(const Stage& stage, const std::string& mode) const {
  return std::ranges::count(catalog_.modes_of(stage), mode) != 0;
}

int Venues::order_after(int order) const {
  const auto& stages = catalog_.data().stages;
  const auto next =
      std::ranges::find_if(stages, [&](const Stage& stage) { return stage.unlock_order > order; });
  return next == stages.end() ? kEveryStage : next->unlock_order;
}

int Venues::unlocked_for(const PublicKey& player) const {
  if (all_are_open_) return kEveryStage;
  const auto found = unlocked_.find(player);
  return found == unlocked_.end() ? order_after(0) : found->second;
}

void Venues::note_finish(const PublicKey& player, const std::string& track) {
  const auto stage = find_named(catalog_.data().stages, track);
  if (stage && catalog_.data().stages[*stage].unlock_order == unlocked_for(player)) {
    unlocked_[player] = order_after(unlocked_for(player));
  }
}

}  // namespace hookline
