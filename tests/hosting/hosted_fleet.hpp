#ifndef HOOKLINE_TESTS_HOSTING_HOSTED_FLEET_HPP
#define HOOKLINE_TESTS_HOSTING_HOSTED_FLEET_HPP

#include <deque>

#include "hosted.hpp"
#include "test_database.hpp"

namespace hookline::test {

// A TCP port on loopback that nothing uses just now.
int free_port();

// Servers in processes of their own with one database and one key, and their clients in this one.
// The database is PostgreSQL where POSTGRES_FOR_TESTS names one.
class HostedFleet {
 public:
  struct Node {
    // `hookline admin ARGUMENTS`, on this server.
    Finished admin(Words arguments) const;

    std::string data;
    std::optional<Process> process;
    std::string address;
    std::string web;
    std::string http;
    bool is_up = true;
  };

  // What one client has been through.
  struct Racer {
    Racer(ClientOptions options, double now) : bot(std::move(options), std::nullopt, 0, now) {}

    Client& client() { return bot.client(); }
    std::deque<RaceResult>& results() { return client().inbox().results; }

    Bot bot;
    bool races_again = false;
    std::size_t results_seen = 0;
    std::uint64_t race = 0;
    std::uint32_t tick = 0;
    double tick_seen_at = 0;
    double longest_pause = 0;
    std::uint32_t longest_setback = 0;  // in ticks
  };

  HostedFleet();

  // Returns when it has joined.
  Node& add_server(const Words& more = {});
  void kill(Node& node);
  std::vector<Node*> live_servers();
  // The one that has said last that it runs the race.
  Node& server_of(std::uint64_t race);

  ClientOptions options_for(const std::string& name, const std::string& address);
  Racer& connect(ClientOptions options);
  // Joins or opens the room, and gets ready. An empty name is the server's own.
  Racer& add_player(const std::string& name, const std::string& address, const std::string& room,
                    int min_players = 2);

  void await(const std::function<bool()>& condition, double seconds = 60);
  void run_for(double seconds);
  void await_tick(std::uint32_t tick);
  void await_results(std::size_t count = 1, double seconds = 120);
  // Each race that a client was told of is stored once, as it was told, with each player rated once
  // for it, and any server has its recording, which verifies. Returns their number.
  std::size_t check_races();
  json ratings(Words arguments = {}) const;

  Scratch scratch;
  TestDatabase database{!postgres_for_tests().empty()};
  // For every server. Races are strict, and so quick, unless a test says otherwise.
  std::map<std::string, std::string> settings;
  std::deque<Node> nodes;
  std::list<Racer> racers;
  Insight insight = Insight::kPredicted;

 private:
  void note(Racer& racer, double now);

  std::map<std::string, Identity> identities_;
  std::shared_ptr<CourseCache> courses_ = std::make_shared<CourseCache>();
};

}  // namespace hookline::test

#endif
