#include "play/audio.hpp"

#include <SDL.h>

#include <array>
#include <cmath>

#include "base/named.hpp"

namespace hookline {
namespace {

constexpr int kSampleRate = 22'050;
constexpr float kSampleSeconds = 1.0F / kSampleRate;

// A tone that glides between two pitches, with a share of noise.
struct Sound {
  std::string_view name;
  float from_pitch = 0;
  float to_pitch = 0;
  float noise = 0;
};

constexpr auto kSounds = std::to_array<Sound>({
    {"tick", 1400, 1400},
    {"horn", 520, 520},
    {"chime", 880, 1320},
    {"fanfare", 392, 1046},
    {"whoosh", 200, 700, 0.8F},
    {"buzz", 110, 100},
    {"thud", 110, 40, 0.2F},
    {"crunch", 140, 60, 0.8F},
    {"boing", 200, 560},
    {"clank", 1100, 900, 0.3F},
    {"scrape", 1800, 1700, 0.7F},
    {"zip", 500, 1900, 0.1F},
    {"creak", 90, 130, 0.3F},
    {"twang", 420, 180},
    {"zap", 1500, 120, 0.3F},
});

// A triangle wave.
float wave(float& phase, float pitch) {
  phase = std::fmod(phase + pitch * kSampleSeconds, 1.0F);
  return 4 * magnitude(phase - 0.5F) - 1;
}

}  // namespace

Audio::Audio() {
  const SDL_AudioSpec wanted{
      .freq = kSampleRate, .format = AUDIO_F32SYS, .channels = 1, .samples = 512};
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  }
  if (device_ == 0) problem_ = "No audio device was found, so there is no sound.";
  SDL_PauseAudioDevice(device_, 0);
}

Audio::~Audio() { SDL_CloseAudioDevice(device_); }

void Audio::play(const Cue& cue) {
  constexpr std::size_t kMostVoices = 12;
  if (device_ == 0 || cue.sound.empty() || cue.duration <= 0 || voices_.size() == kMostVoices) {
    return;
  }
  const Sound& sound = kSounds[find_named(kSounds, cue.sound).value_or(0)];
  voices_.push_back({sound.from_pitch, sound.to_pitch, sound.noise, cue.volume, cue.duration});
}

float Audio::next_sample() {
  engine_volume_ = mix(engine_volume_, engine_speed_ < 0 ? 0 : 0.1F, 10 * kSampleSeconds);
  float sample = engine_volume_ *
                 clamp_size(2 * wave(engine_phase_, 50 + 3.5F * greater(engine_speed_, 0)), 1);
  for (Voice& voice : voices_) {
    const float done = lesser((voice.age += kSampleSeconds) / voice.duration, 1);
    const float tone = wave(voice.phase, mix(voice.from_pitch, voice.to_pitch, done));
    sample += 0.35F * voice.volume * lesser(200 * voice.age, 1 - done) *
              mix(tone, random_.between(-1, 1), voice.noise);
  }
  return clamp_size(sample, 1);
}

void Audio::update(float volume) {
  constexpr std::size_t kSamplesAhead = kSampleRate / 12;
  if (device_ == 0) return;
  std::vector<float> samples(
      kSamplesAhead - std::min(SDL_GetQueuedAudioSize(device_) / sizeof(float), kSamplesAhead));
  for (float& sample : samples) sample = square(volume) * next_sample();
  SDL_QueueAudio(device_, samples.data(), static_cast<Uint32>(samples.size() * sizeof(float)));
  std::erase_if(voices_, [](const Voice& voice) { return voice.age >= voice.duration; });
  engine_speed_ = -1;
}

}  // namespace hookline
