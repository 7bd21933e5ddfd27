#ifndef HOOKLINE_PLAY_SCREENS_RACE_PAGE_HPP
#define HOOKLINE_PLAY_SCREENS_RACE_PAGE_HPP

#include "client/gaps.hpp"
#include "play/hud/hud.hpp"
#include "play/screens/options_page.hpp"
#include "play/screens/visit.hpp"

namespace hookline {

// A race that is being driven or watched. Its calls are for a client that has one.
class RacePage {
 public:
  explicit RacePage(Visit& visit) : visit_(visit), app_(visit.app), options_(visit.app) {}

  void drive();
  void draw();
  // Over the race, if it is open. Returns false if the players leave the race.
  bool menu();

  // The state that the last frame showed.
  const RaceState& shown() const { return shown_; }
  // Null until a race has been drawn.
  const RaceScene* scene() const { return scene_.get(); }

 private:
  RaceView& race() const { return *visit_.client.race(); }
  // The local players who have seats, in the order of RaceView::seats().
  std::vector<std::size_t> racing_players() const;
  bool has_other_players() const;
  void prepare_scene();
  void follow_cars();
  void play_feedback(std::span<const Event> events);
  void note_hits(std::span<const Event> events);
  HudExtras extras_for(std::size_t view);
  void set_menu_open(bool is_open);

  Visit& visit_;
  App& app_;
  OptionsPage options_;
  std::unique_ptr<RaceScene> scene_;
  RaceState shown_;
  Gaps gaps_;
  std::array<Vec3, kMaxLocalPlayers> lights_{};
  std::array<Visit::Line, kMaxLocalPlayers> hits_{};
  std::array<DriverMemory, kMaxLocalPlayers> autopilots_{};
  bool is_menu_open_ = false;
  bool shows_options_ = false;
  Cursor cursor_;
};

}  // namespace hookline

#endif
