#ifndef HOOKLINE_PLAY_SCREENS_REPLAY_SCREEN_HPP
#define HOOKLINE_PLAY_SCREENS_REPLAY_SCREEN_HPP

#include "play/screens/screens.hpp"
#include "recording/playback.hpp"

namespace hookline {

// A recording with its controls: re-simulated or, if it is of another version, from its poses.
class ReplayScreen final : public Screen {
 public:
  ReplayScreen(App& app, const std::filesystem::path& file, std::shared_ptr<const Ghost> ghost);

  void frame(App& app) override;
  const RaceState& state() const { return playback_->state(); }
  void seek(std::int64_t tick);

 private:
  RaceScene::View& view() { return scene_.views.front(); }
  void step();
  void race_ghost(App& app);
  void fly_camera(App& app);
  Mesh probes_and_contacts(const RaceState& shown) const;
  void timeline();
  void skip_to_next_event();
  void show_input();
  void control_bar(App& app);

  Recording recording_;
  std::unique_ptr<Playback> playback_;
  RaceScene scene_;
  RaceState before_;
  std::vector<Event> landmarks_;  // on the timeline
  std::vector<Event> events_;     // of this frame
  float share_ = 1;               // of the way from `before_` to state()
  std::size_t speed_ = 3;         // the index of real time among the speeds
  bool is_playing_ = true;
  bool shows_overlay_ = false;
  std::string problem_;
};

}  // namespace hookline

#endif
