#ifndef HOOKLINE_PLAY_SCREENS_REPLAY_SCREEN_HPP
#define HOOKLINE_PLAY_SCREENS_REPLAY_SCREEN_HPP

#include "play/screens/screens.hpp"
#include "play/ui/menu.hpp"
#include "recording/playback.hpp"

namespace hookline {

// A recording with its controls: re-simulated or, if it is of another version, from its poses.
class ReplayScreen final : public Screen {
 public:
  ReplayScreen(App& app, const std::filesystem::path& file, std::shared_ptr<const Ghost> ghost);

  void frame() override;
  const RaceState& state() const { return playback_->state(); }
  void seek(std::int64_t tick);

 private:
  RaceScene::View& view() { return scene_.views.front(); }
  void step();
  void load_art();
  void race_ghost();
  void fly_camera();
  Mesh probes_and_contacts(const RaceState& shown) const;
  void timeline(const Canvas& canvas);
  void skip_to_next_event();
  std::string status_line() const;
  void control_bar();

  App& app_;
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
  Cursor cursor_;
};

}  // namespace hookline

#endif
