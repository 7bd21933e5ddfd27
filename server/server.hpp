#ifndef HOOKLINE_SERVER_SERVER_HPP
#define HOOKLINE_SERVER_SERVER_HPP

#include "lobby/lobby.hpp"
#include "net/bans.hpp"
#include "net/gateway.hpp"

namespace hookline {

// All of it belongs to the thread that calls run(). Other threads use only its mailbox.
class Server {
 public:
  // Refuses bad settings, and is listening when it returns.
  Server(Settings settings, spdlog::logger& log, RaceListener on_race_end);

  const Settings& settings() const { return settings_; }
  Address address() const { return gateway_.address(); }
  Mailbox& mailbox() { return mailbox_; }

  // Until its races are run and stored, or `stop_descriptor` becomes readable, which it returns.
  bool run(int stop_descriptor);
  // Saves what is unfinished and says goodbye, within two seconds of a stop. Returns whether
  // nothing is lost.
  bool shut_down();

  // For a caller that keeps the time itself: one turn of run(), and the first half of shut_down().
  void update(double now);
  bool stop_races(double now);
  // Waits for the disk and the database, which run() never does.
  void settle() { result_store_.settle(10); }

  Status status() const;
  LiveTables describe() const;
  void drain();
  void say(const std::string& words);
  // `who` is a connected player's name, key or key's first digits, or an address. A ban also takes
  // the whole key of someone who is away. Both return the key or address.
  std::string kick(const std::string& who);
  std::string ban(const std::string& who, const std::string& reason);
  void unban(const std::string& target);

 private:
  double seconds_until_needed(double now) const;
  void watch_problems(double now);
  std::string target_named(const std::string& who) const;

  const Settings settings_;
  spdlog::logger& log_;
  Mailbox mailbox_;
  ResultStore result_store_;
  Bans bans_;
  Lobby lobby_;
  Gateway gateway_;
  bool has_recovered_ = false;
  bool is_told_to_stop_ = false;
  bool has_saved_races_ = false;
  std::map<std::string, std::string> problems_;
  double watch_at_ = 0;
};

}  // namespace hookline

#endif
