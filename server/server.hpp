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
class Moderation;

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
  void drain();

 private:
  struct Parts;

  double seconds_until_needed(double woke_at, double now) const;
  void watch_problems(double now);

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
