#include "lobby/cup.hpp"

namespace hookline {

void CupRun::begin_race() {
  if (races_done_ < cup_->stages.size()) return;
  races_done_ = 0;
  standings_.clear();
}

void CupRun::take_result(const RaceRecord& result) {
  if (result.ending != Ending::kFinished || result.track != next_stage()) return;
  std::vector<std::string> keys;
  for (const RaceRecord::Seat& seat : result.seats) keys.push_back(seat.key);
  award_points(standings_, result.outcome, cup_->points, keys);
  ++races_done_;
}

void CupRun::save(RoomProgress& progress) const {
  progress.cup = cup_->name;
  progress.cup_races_done = races_done_;
  progress.cup_standings = standings_;
}

void CupRun::restore(const RoomProgress& progress) {
  if (progress.cup != cup_->name || progress.cup_races_done >= cup_->stages.size()) return;
  races_done_ = progress.cup_races_done;
  standings_ = progress.cup_standings;
}

}  // namespace hookline
