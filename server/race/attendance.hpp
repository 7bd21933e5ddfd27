#ifndef HOOKLINE_RACE_ATTENDANCE_HPP
#define HOOKLINE_RACE_ATTENDANCE_HPP

#include <span>

#include "race/race_record.hpp"
#include "recording/tick_block.hpp"

namespace hookline {

// Who drove how much of a race. It is told only what the recording is, so a recording rebuilds it.
class Attendance {
 public:
  explicit Attendance(std::size_t players) : seats_(players) {}

  void note(std::span<const Input> inputs, std::span<const Event> events);
  void note(const SeatChange& change);

  bool has_quit(std::size_t seat) const { return seats_[seat].has_quit; }
  // Connected, and not yet at the finish.
  bool is_racing(std::size_t seat) const {
    return seats_[seat].is_connected && !seats_[seat].has_finished;
  }
  Standing standing(std::size_t seat) const;

  bool have_all_quit() const;
  bool has_finisher() const { return has_finisher_; }
  // Whether a player has used the controls for two seconds, and then finished or gone on so long.
  bool has_driven(std::size_t more_ticks) const;

 private:
  struct Seat {
    std::uint32_t ticks = 0;  // from "go" to its finish
    std::uint32_t stand_in_ticks = 0;
    std::uint32_t driven_ticks = 0;
    bool is_connected = true;
    bool is_stood_in_for = false;
    bool is_excused = false;
    bool has_finished = false;
    bool has_quit = false;
    bool has_quit_early = false;
  };

  std::vector<Seat> seats_;
  bool is_under_way_ = false;
  bool has_finisher_ = false;
};

}  // namespace hookline

#endif
