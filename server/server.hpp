#ifndef HOOKLINE_SERVER_SERVER_HPP
#define HOOKLINE_SERVER_SERVER_HPP

#include "server/gateway.hpp"
#include "server/lobby.hpp"

namespace hookline {

class Server {
 public:
  // Refuses bad settings, and is listening when it returns.
  Server(Settings settings, spdlog::logger& log, RaceListener on_race_end);

  Address address() const { return gateway_.address(); }
  // Until its races are run, or `stop_descriptor` becomes readable.
  void run(int stop_descriptor);

  // One turn of that loop, for a caller that keeps the time itself.
  void update(double now);
  void stop_races() { lobby_.stop_races(); }

 private:
  double seconds_until_needed(double now) const;
  void say_goodbye(double seconds);

  const Settings settings_;
  Lobby lobby_;
  Gateway gateway_;
  double next_tick_at_ = 0;
};

}  // namespace hookline

#endif
