#ifndef HOOKLINE_RECORDING_ATTENDANCE_HPP
#define HOOKLINE_RECORDING_ATTENDANCE_HPP

#include <array>
#include <limits>
#include <span>

#include "recording/tick_block.hpp"
#include "sim/results.hpp"

namespace hookline {

// How far a result is the player's own. The numbers and the names are stored: only ever append.
enum class Standing : std::uint8_t {
  kDrove,     // all the way, but for hiccups
  kRejoined,  // a stand-in drove the lesser part: rated as usual, but no win and no record
  kAbsent,    // quit, never came back, or left most of it to the stand-in: rated last
  kExcused,   // the server stopped, and the player never returned: not rated
  kCutOff,    // the same, but another player had finished by then: rated by the stand-in's place
};
inline constexpr std::array<std::string_view, 5> kStandings{"drove", "rejoined", "absent",
                                                            "excused", "cut_off"};

inline bool keeps_place(Standing standing) {
  return standing != Standing::kAbsent && standing != Standing::kExcused;
}

// Who drove how much of a race. It is told only what the recording is, so a recording rebuilds it.
class Attendance {
 public:
  explicit Attendance(std::size_t players) : seats_(players) {}

  void note(std::span<const Input> inputs, std::span<const Event> events);
  void note(const SeatChange& change);
  void note(const TickBlock& block);

  std::size_t player_count() const { return seats_.size(); }
  bool has_quit(std::size_t seat) const { return seats_[seat].has_quit; }
  // Connected, and not yet at the finish.
  bool is_racing(std::size_t seat) const {
    return seats_[seat].is_connected && !seats_[seat].has_finished;
  }
  Standing standing(std::size_t seat) const;
  std::uint32_t stand_in_ticks(std::size_t seat) const { return seats_[seat].stand_in_ticks; }
  // As its client said.
  bool was_driven_by_program(std::size_t seat) const { return seats_[seat].has_used_program; }
  // The stand-in had no real part in its fastest lap.
  bool owns_best_lap(std::size_t seat) const {
    return seats_[seat].best_own_lap < seats_[seat].best_shared_lap;
  }
  // Marks the players who have left, and places them after everyone else.
  Outcome classify(Outcome outcome) const;

  bool have_all_quit() const;
  bool has_finisher() const { return has_finisher_; }
  // Whether a player has used the controls for two seconds, and then finished or gone on so long.
  bool has_driven(std::size_t more_ticks) const;

 private:
  static constexpr std::uint32_t kNoLap = std::numeric_limits<std::uint32_t>::max();

  struct Seat {
    void end_lap();

    std::uint32_t ticks = 0;  // from "go" to its finish
    std::uint32_t stand_in_ticks = 0;
    std::uint32_t away_ticks = 0;  // since the player was last heard
    std::uint32_t driven_ticks = 0;
    std::uint32_t ticks_before_lap = 0;
    std::uint32_t stand_in_ticks_before_lap = 0;
    std::uint32_t best_own_lap = kNoLap;
    std::uint32_t best_shared_lap = kNoLap;
    std::uint32_t ticks_after_quitting = 0;
    std::optional<Standing> excuse;
    bool is_connected = true;
    bool has_used_program = false;
    bool has_finished = false;
    bool has_quit = false;
  };

  std::vector<Seat> seats_;
  bool is_under_way_ = false;
  bool has_finisher_ = false;
};

}  // namespace hookline

#endif
