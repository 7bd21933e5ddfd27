#ifndef HOOKLINE_PLAY_AUDIO_HPP
#define HOOKLINE_PLAY_AUDIO_HPP

#include <string>
#include <vector>

#include "math/random.hpp"
#include "toml/game_data.hpp"

namespace hookline {

// A small synthesiser. Without a device it stays silent, and says why.
class Audio {
 public:
  Audio();
  ~Audio();
  Audio(const Audio&) = delete;
  Audio& operator=(const Audio&) = delete;

  // Empty if there is sound.
  const std::string& problem() const { return problem_; }
  void play(const Cue& cue);
  // For this frame; the engine falls silent unless it is set again.
  void set_engine(float speed) { engine_speed_ = speed; }
  // Call once a frame, with a volume from 0 to 1.
  void update(float volume);

 private:
  struct Voice {
    float from_pitch = 0;
    float to_pitch = 0;
    float noise = 0;
    float volume = 0;
    float duration = 0;
    float age = 0;
    float phase = 0;
  };

  float next_sample();

  std::uint32_t device_ = 0;
  std::string problem_;
  std::vector<Voice> voices_;
  float engine_speed_ = -1;
  float engine_volume_ = 0;
  float engine_phase_ = 0;
  Random random_;
};

}  // namespace hookline

#endif
