#ifndef HOOKLINE_TESTS_NETWORK_NETWORK_HPP
#define HOOKLINE_TESTS_NETWORK_NETWORK_HPP

#include <list>

#include "bot/bot.hpp"
#include "lobby/race_report.hpp"
#include "output/table.hpp"
#include "settings/settings.hpp"
#include "support/scratch.hpp"
#include "transport/memory_transport.hpp"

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
  // Without sockets, so that clients can come from any address.
  void use_memory() { memory_.emplace(); }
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

  // Of a player's last race, as a person sees it.
  std::string stored(const std::string& player, const std::string& column) const;

  void run(double seconds);
  // Returns whether the condition came true in time.
  bool run_until(double seconds, const std::function<bool()>& condition);
  // Until the server and every client have the results of one more race.
  bool finish_race(double seconds = 300);

  Scratch scratch;
  Settings settings;
  std::string source = "127.0.0.1";  // of the next client in memory
  double now = 1000;
  double step = 0.004;
  bool is_server_stopped = false;  // as by SIGSTOP
  bool waits_for_storage = true;   // after each step
  std::list<Bot> bots;
  std::vector<RaceReport> reports;
  std::function<void()> each_step;

 private:
  std::optional<MemoryNetwork> memory_;
  std::unique_ptr<Server> server_;
  Address address_;
  std::shared_ptr<CourseCache> courses_;
};

// As a person sees them.
std::vector<std::string> column_of(const Table& table, const std::string& column);
// From its recording, by tick.
std::vector<RaceState> every_state_of(const RaceReport& report);

fb::JoinRoomT room_request(const std::string& name,
                           fb::Opening opening = fb::Opening::JoinOrCreate);

}  // namespace hookline::test

#endif
