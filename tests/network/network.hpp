#ifndef HOOKLINE_TESTS_NETWORK_NETWORK_HPP
#define HOOKLINE_TESTS_NETWORK_NETWORK_HPP

#include <spdlog/fwd.h>

#include <list>

#include "bot/bot.hpp"
#include "lobby/race_lifecycle.hpp"
#include "support/scratch.hpp"

namespace hookline {
class Server;
}

namespace hookline::test {

// A server and its clients on loopback. The clock is simulated, ENet's too, so a race takes only as
// long as its work does, and a busy machine changes nothing.
class Network {
 public:
  Network();
  ~Network();
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  void use_small_oval();
  // Call after changing the settings.
  void start();
  // Ends the running races, so that their recordings can be read.
  void stop();
  // Saves nothing more, as a crash would not. start() then uses the same port.
  void crash();
  Address address() const { return address_; }
  Server& server() const { return *server_; }

  ClientOptions options_for(const std::vector<std::string>& names) const;
  Bot& add(ClientOptions options, std::optional<Impairment> link = std::nullopt);
  // Connects, and waits until it is in the room or has been refused.
  Client& enter(const std::vector<std::string>& names, const fb::JoinRoomT& request = {});
  // Adds ready clients of one seat each, and sets min_players to wait for them all.
  void start_with_bots(std::size_t count, std::optional<Impairment> link = std::nullopt);
  void remove(const Client& client);

  void run(double seconds);
  // Returns whether the condition came true in time.
  bool run_until(double seconds, const std::function<bool()>& condition);
  // Until the server and every client have the results of one more race.
  bool finish_race(double seconds = 300);

  Scratch scratch;
  Settings settings;
  double now = 1000;
  std::list<Bot> bots;
  std::vector<RaceReport> reports;
  std::function<void()> each_step;

 private:
  std::unique_ptr<spdlog::logger> log_;
  std::unique_ptr<Server> server_;
  Address address_;
  std::shared_ptr<CourseCache> courses_;
};

fb::JoinRoomT room_request(const std::string& name,
                           fb::Opening opening = fb::Opening::JoinOrCreate);

}  // namespace hookline::test

#endif
