#ifndef HOOKLINE_TESTS_HOSTING_HOSTED_HPP
#define HOOKLINE_TESTS_HOSTING_HOSTED_HPP

#include <list>
#include <nlohmann/json.hpp>

#include "bot/bot.hpp"
#include "support/http.hpp"
#include "support/process.hpp"

namespace hookline::test {

using nlohmann::json;
using Words = std::vector<std::string>;

// None if there is no such folder.
std::vector<std::filesystem::path> files_in(const std::string& folder);

// A server in a process of its own, with its clients in this one. Races are strict, and so quick.
class Hosted {
 public:
  Hosted();

  // Again on the same ports. `shell` runs it, with its command line in "$@".
  void serve(const Words& arguments = {}, const Words& environment = {}, Words shell = {});
  // Joins the server's own room, and gets ready. A name always has the same key.
  Client& add_player(const std::string& name);
  ClientOptions options_for(const std::string& name);
  Client& add_client(ClientOptions options);
  // Serves, and adds Ann and Bea.
  void start_race(const Words& arguments = {}, const Words& shell = {});
  void stop(int signal);
  // Every race is one whole recording that verifies, with one result, which the players were told.
  void check_rated_once(std::size_t races, const Words& database = {});
  // Drives the clients until the condition holds, and throws with the server's log if it never
  // does.
  void await(const std::function<bool()>& condition, double seconds = 30);
  void await_tick(std::uint32_t tick);
  // Until every client has this many results.
  void await_results(std::size_t count);
  // Makes every client ready, and waits for one more result.
  void race();
  // The newest that a client has seen; 0 outside a race.
  std::uint32_t tick();
  // Saves the wait until the clients give a silent server up.
  void skip_silence();

  HttpReply get(const std::string& path) const { return http_get(http_address, path); }
  json health() const { return json::parse(get("/healthz").body); }
  // `hookline ARGUMENTS --data DATA`.
  Finished hookline(Words arguments) const;
  json ratings(Words arguments = {}) const;

  Scratch scratch;
  std::string data = scratch.path("data");
  std::string track;
  std::optional<Process> server;
  std::string http_address;
  Address address;
  std::map<std::string, Identity> identities;
  std::list<Bot> bots;

 private:
  std::shared_ptr<CourseCache> courses_ = std::make_shared<CourseCache>();
  double skipped_ = 0;
};

}  // namespace hookline::test

#endif
