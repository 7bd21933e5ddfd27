#ifndef HOOKLINE_SERVER_SERVER_HPP
#define HOOKLINE_SERVER_SERVER_HPP

#include <memory>

#include "lobby/overview.hpp"
#include "lobby/race_report.hpp"
#include "server/status.hpp"
#include "settings/settings.hpp"
#include "system/log.hpp"
#include "system/mailbox.hpp"
#include "transport/memory_transport.hpp"

namespace hookline {

class ConnectionPool;
class Fleet;
class Moderation;
struct FleetOrder;
struct FleetServer;

// Puts the parts together, and keeps their time. All of it belongs to the thread that calls run(),
// which never waits for anything but the clock. Other threads use only its mailbox and database.
class Server {
 public:
  // Refuses bad settings, and is listening when it returns: on `transport`, or else with ENet.
  Server(Settings settings, Log log, RaceListener on_race_end,
         std::unique_ptr<Transport> transport = nullptr);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  // Other threads may read only those that take a restart to change.
  const Settings& settings() const;
  Address address() const;
  Mailbox& mailbox();
  ConnectionPool& database();
  // With a web_port, what connects to this is a client too.
  MemoryNetwork web_network() const;
  // Adds a part to the status. `problem` gives nothing while all is well.
  void watch(const std::string& part, std::function<std::string()> problem);

  // Until its races are run and stored, or `stop_descriptor` becomes readable, which it returns.
  bool run(int stop_descriptor);
  // In a fleet, gives the other servers what they can take, and waits for no race to end.
  void hand_over(int stop_descriptor);
  // Saves what is unfinished and says goodbye, within 1.7 s of a stop. Returns whether nothing is
  // lost.
  bool shut_down();

  // For a caller that keeps the time itself: one turn of run(), and the first half of shut_down().
  void update(double now);
  void stop_races(double now);
  // Waits for the disk and the database.
  void settle();

  Status status() const;
  Overview overview() const;
  Moderation& moderation();
  Fleet& fleet();
  // Its name and its fleet's, for any thread.
  FleetServer in_fleet() const;
  double time() const { return updated_at_.value_or(0); }
  void drain();

  // The kind of FleetOrder that has the other servers reload too.
  static constexpr const char* kReload = "reload";
  void reload_with(std::function<Settings()> read);
  // From any other thread: takes the settings and the content anew, or refuses and changes nothing.
  // Returns the settings that differ, but need a restart.
  std::vector<std::string> reload();

 private:
  struct Parts;

  bool run_until(const std::function<bool()>& is_done, int stop_descriptor);
  void obey(const FleetOrder& order);
  double seconds_until_needed(double woke_at, double now) const;
  void watch_problems(double now);

  std::function<Settings()> read_settings_;
  std::mutex reload_mutex_;
  std::unique_ptr<Parts> parts_;
  std::map<std::string, std::function<std::string()>> watched_;
  std::map<std::string, std::string> problems_;
  bool is_told_to_stop_ = false;
  bool has_saved_races_ = false;
  std::optional<double> updated_at_;
  double tend_at_ = 0;
  double watch_at_ = 0;
};

}  // namespace hookline

#endif
