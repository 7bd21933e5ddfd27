#ifndef HOOKLINE_HUD_MODE_HUD_HPP
#define HOOKLINE_HUD_MODE_HUD_HPP

// What a mode shows. It all comes from the mode's outline, so no mode is known here by name.

#include "play/ui/canvas.hpp"
#include "sim/setup.hpp"

namespace hookline {

class ModeHud {
 public:
  ModeHud(const Canvas& canvas, const Setup& setup, const RaceState& state, std::size_t seat)
      : canvas_(canvas), setup_(setup), outline_(setup.outline), state_(state), seat_(seat) {}

  // The teams' and the race's counters, from `top` down.
  void draw_scoreboard(float top) const;
  // The car's own, upward from `bottom`. Returns where they end.
  float draw_counters(float bottom, bool sees_private) const;
  void draw_messages() const;
  // Points to the mode's entities that are far or out of view.
  void draw_pointers(const Lens& lens) const;
  // A rival's public counters, to put beside its name.
  std::string badge_of(std::size_t seat) const;

 private:
  std::optional<double> number_of(ModeOutline::Scope scope, std::size_t owner,
                                  std::size_t variable) const;
  std::string reading_of(ModeOutline::Scope scope, std::size_t owner, std::size_t variable) const;

  const Canvas& canvas_;
  const Setup& setup_;
  const ModeOutline& outline_;
  const RaceState& state_;
  std::size_t seat_;
};

}  // namespace hookline

#endif
