#ifndef HOOKLINE_OPERATIONS_PUBLIC_PAGES_HPP
#define HOOKLINE_OPERATIONS_PUBLIC_PAGES_HPP

#include <mutex>

#include "operations/answers.hpp"
#include "output/table.hpp"
#include "persistence/data_folder.hpp"
#include "server/server.hpp"

namespace hookline {

class Database;

// The pages, the API and the recordings, for the host or for everyone. Everyone is not told of
// private rooms. Any thread may ask.
class PublicPages {
 public:
  PublicPages(Server& server, bool is_for_host)
      : server_(server), folder_{server.settings().data}, is_for_host_(is_for_host) {}

  // `has_game` is whether these routes also serve the game for browsers.
  void add_to(Routes& routes, bool has_game);
  void use(const std::function<void(Database&)>& work);
  Table read(const std::function<Table(Database&)>& query);
  // With the rooms of the fleet's other servers.
  Overview overview();

 private:
  void add_fleets_rooms(Overview& overview);
  std::string server_name();
  void add_api(Routes& routes);
  HttpResponse recording(const HttpRequest& request);
  // With the names of recordings that are gone taken out.
  Table read_for_page(const std::function<Table(Database&)>& query);
  std::string front_page(const HttpRequest& request);
  std::string ratings_page(const HttpRequest& request);
  std::string laps_page(const HttpRequest& request);
  std::string player_page(const HttpRequest& request);

  Server& server_;
  const DataFolder folder_;
  const bool is_for_host_;
  bool has_game_ = false;
  std::timed_mutex database_mutex_;
  const std::shared_ptr<void> readers_ = std::make_shared<int>();  // each holds a copy
  std::mutex overview_mutex_;
  Overview overview_;
  double overview_until_ = 0;
};

}  // namespace hookline

#endif
