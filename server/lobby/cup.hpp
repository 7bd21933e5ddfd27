#ifndef HOOKLINE_LOBBY_CUP_HPP
#define HOOKLINE_LOBBY_CUP_HPP

#include "persistence/ticket.hpp"
#include "toml/game_data.hpp"

namespace hookline {

// A room's way through its cup, which begins anew when it is over.
class CupRun {
 public:
  explicit CupRun(const Cup& cup) : cup_(&cup) {}

  const Cup& cup() const { return *cup_; }
  std::size_t races_done() const { return races_done_; }
  const std::vector<CupStanding>& standings() const { return standings_; }
  const std::string& next_stage() const { return cup_->stages[races_done_ % cup_->stages.size()]; }

  bool is_under_way() const { return races_done_ > 0 && races_done_ < cup_->stages.size(); }

  void begin_race();
  void take_result(const RaceRecord& result);

  void save(RoomProgress& progress) const;
  // Unless the content has changed so that it no longer fits.
  void restore(const RoomProgress& progress);

 private:
  const Cup* cup_;
  std::size_t races_done_ = 0;
  std::vector<CupStanding> standings_;
};

}  // namespace hookline

#endif
