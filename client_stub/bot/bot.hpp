#ifndef HOOKLINE_BOT_BOT_HPP
#define HOOKLINE_BOT_BOT_HPP

#include "client/client.hpp"
#include "client/link_simulator.hpp"

namespace hookline {

// A client whose seats the racer AI drives, from nothing but what the server sends.
class Bot {
 public:
  // With an impairment, it connects through a simulated link.
  Bot(ClientOptions options, std::optional<Impairment> impairment, std::uint64_t seed, double now);

  void update(double now);

  Client& client() { return client_; }
  LinkSimulator* link() { return link_ ? &*link_ : nullptr; }
  // Over the time in which a race was running.
  const Traffic& race_traffic() const { return race_traffic_; }
  double race_seconds() const { return race_seconds_; }

  // If set, it turns what the AI wants into what is sent, as a person's hands and device would.
  std::function<Input(Input)> hands;

 private:
  void drive_race(RaceView& race, double now);

  std::optional<LinkSimulator> link_;
  Client client_;
  std::uint64_t race_ = 0;
  std::array<DriverMemory, kMaxLocalPlayers> memories_{};
  Traffic race_traffic_;
  double race_seconds_ = 0;
  double updated_at_;
};

}  // namespace hookline

#endif
