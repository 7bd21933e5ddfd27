#ifndef HOOKLINE_PYTHON_ONLINE_AGENT_HPP
#define HOOKLINE_PYTHON_ONLINE_AGENT_HPP

#include "client/client.hpp"
#include "client/profile.hpp"
#include "training/controls.hpp"
#include "training/feedback.hpp"
#include "training/observer.hpp"

namespace hookline {

// A client with one seat, which an agent drives as it does an Episode.
class OnlineAgent {
 public:
  struct Options {
    std::string address;
    std::string name;
    std::string room;
    std::string password;
    std::string vehicle;
    std::string ability;
    std::filesystem::path keys;
  };

  OnlineAgent(Options options, Controls controls);
  ~OnlineAgent();
  OnlineAgent(const OnlineAgent&) = delete;
  OnlineAgent& operator=(const OnlineAgent&) = delete;

  // Gives up any race that it is in, and gets ready for the next.
  void restart();
  void act(const float* action);
  // Keeps the connection going for a moment at most. Returns whether it has written what the agent
  // sees at its next action, or at the race's end. Throws if the server refuses, or is lost.
  bool poll(float* observation, FeedbackColumn column);

 private:
  ClientOptions client_options() const;
  // Returns whether the next tick needs a new action.
  bool drive(RaceView& race, double now);
  void report(const RaceState& state, bool is_over, float* observation, FeedbackColumn column);

  const Options options_;
  const Controls controls_;
  const Profile profile_;
  Client client_;
  std::uint64_t race_ = 0;
  std::uint64_t race_left_ = 0;
  std::shared_ptr<const Setup> setup_;
  std::size_t seat_ = 0;
  RaceState seen_;
  std::optional<Observer> observer_;
  Scorekeeper scorekeeper_;
  Input input_;
  std::uint32_t ticks_left_ = 0;
};

}  // namespace hookline

#endif
