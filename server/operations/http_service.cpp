#include "operations/http_service.hpp"

#include <nlohmann/json.hpp>

#include "base/number.hpp"
#include "lobby/moderation.hpp"
#include "operations/admin_client.hpp"
#include "operations/http_server.hpp"
#include "operations/live_tables.hpp"
#include "operations/metrics.hpp"
#include "operations/page.hpp"
#include "persistence/journal.hpp"
#include "persistence/sql/boards.hpp"
#include "persistence/sql/results.hpp"
#include "system/clock.hpp"
#include "system/files.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

// Its recording holds the secret that decides the items still to come.
bool is_of_running_race(const DataFolder& folder, const std::filesystem::path& recording) {
  const Journal::Paths paths(folder, recording.stem().string());
  try {
    return !read_ticket(paths.ticket).result;
  } catch (const std::runtime_error&) {
    return exists(paths.ticket);
  }
}

using httplib::Request;
using httplib::Response;

BoardQuery query_of(const Request& request) {
  constexpr long long kMostRows = 1000;
  BoardQuery query{request.get_param_value("mode"), request.get_param_value("track"),
                   request.get_param_value("player")};
  for (const std::string& words : {query.mode, query.track, query.player}) {
    if (!words.empty() && !visible_text(words, kMaxChatLength)) {
      refuse("a parameter is not a name in UTF-8");
    }
  }
  if (request.has_param("limit")) {
    query.limit = parse_number("limit", request.get_param_value("limit"), 1LL, kMostRows);
  }
  return query;
}

Json live_json(const Overview& overview, bool with_addresses) {
  return {{"rooms", table_json(rooms_table(overview))},
          {"players", table_json(players_table(overview, with_addresses))}};
}

}  // namespace

class HttpService::Routes {
 public:
  Routes(Server& server, const Log& log)
      : server_(server), folder_{server.settings().data}, token_(token_for(server.settings())) {
    add_health();
    add_api();
    add_admin();
    const std::string address = bind(server.settings());
    log.info("serving HTTP at http://", address);
    try {
      write_text_file(folder_.http_address(), address);
    } catch (const InputError& error) {
      log.warn(error.what());
    }
    serving_.add([this] { http_.listen_after_bind(); });
    // Until then, stop() would do nothing.
    while (!http_.is_running()) wait_for({}, 0.0002);
  }
  ~Routes() { http_.stop(); }
  Routes(const Routes&) = delete;
  Routes& operator=(const Routes&) = delete;

  void close(double seconds) {
    http_.stop();
    serving_.hurry(seconds);
  }

 private:
  std::string token_for(const Settings& settings) const {
    if (settings.admin_token.empty() && !exists(folder_.admin_token())) {
      create_private_file(folder_.admin_token(), text(hash_text(unpredictable_number()),
                                                      hash_text(unpredictable_number()), "\n"));
    }
    return admin_token_of(settings);
  }

  std::string bind(const Settings& settings) {
    const std::string& host = settings.http_bind;
    int port = settings.http_port < 0 ? settings.port : settings.http_port;
    if (port == 0 ? (port = http_.bind_to_any_port(host)) < 0 : !http_.bind_to_port(host, port)) {
      throw std::runtime_error(
          text("cannot serve HTTP on ", printable(host), ":", std::max(port, 0),
               "; choose another --http-bind or --http-port, or give --no-http"));
    }
    return text(host.find(':') == std::string::npos ? host : text("[", host, "]"), ":", port);
  }

  // A question that is answered too late must not need this object any more.
  template <class Question>
  auto ask(Question question) {
    return server_.mailbox().ask([&server = server_, question] { return question(server); });
  }
  Status status() { return ask(std::mem_fn(&Server::status)); }
  Overview overview() { return ask(std::mem_fn(&Server::overview)); }

  // One at a time, so that a database that hangs holds up one thread and not the health checks.
  // Its own words may name hosts and users, so they are for the log and health alone.
  Table read(const std::function<Table(Database&)>& query) {
    constexpr const char* kAway = "the database cannot be reached just now";
    const std::unique_lock turn(database_mutex_,
                                std::chrono::system_clock::now() + std::chrono::seconds(1));
    if (!turn) throw std::runtime_error(kAway);
    Table table;
    try {
      server_.database().use([&](Database& database) { table = query(database); });
    } catch (const InputError&) {
      throw;
    } catch (const std::runtime_error&) {
      throw std::runtime_error(kAway);
    }
    return table;
  }

  void add_health() {
    http_.Get("/livez", [this](const Request& /*request*/, Response& response) {
      status();
      answer(response, {{"status", "ok"}});
    });
    http_.Get("/healthz", [this](const Request& /*request*/, Response& response) {
      const Status now = status();
      answer(response,
             {{"status", now.problems.empty() ? "ok" : "degraded"},
              {"problems", now.problems},
              {"results_waiting", now.results_waiting}},
             now.problems.empty() ? 200 : 503);
    });
    http_.Get("/readyz", [this](const Request& /*request*/, Response& response) {
      const Status now = status();
      std::string state = now.knows_bans ? "ready" : "starting";
      if (now.is_full) state = "full";
      if (now.is_draining) state = "draining";
      answer(response, {{"status", state}}, state == "ready" ? 200 : 503);
    });
    http_.Get("/metrics", [this](const Request& /*request*/, Response& response) {
      response.set_content(metrics_text(status()), "text/plain; version=0.0.4; charset=utf-8");
    });
  }

  void add_api() {
    http_.Get("/", [this](const Request& /*request*/, Response& response) {
      response.set_content(page(), "text/html; charset=utf-8");
    });
    http_.Get("/api/rooms", [this](const Request& /*request*/, Response& response) {
      answer(response, live_json(overview(), false));
    });
    for (const Board& board : kBoards) {
      http_.Get(text("/api/", board.name),
                [this, board](const Request& request, Response& response) {
                  const BoardQuery query = query_of(request);
                  answer(response, {{board.name, table_json(read([&](Database& database) {
                                       return board.read(database, query);
                                     }))}});
                });
    }
    http_.Get(R"(/recordings/([-0-9a-f]{32}\.hlr))",
              [this](const Request& request, Response& response) {
                const auto file = std::make_shared<std::ifstream>(
                    folder_.recordings() / request.matches[1].str(), std::ios::binary);
                if (!*file || is_of_running_race(folder_, request.matches[1].str()))
                  return answer(response, {{"error", "there is no such recording"}}, 404);
                answer_with_file(request, response, file);
              });
  }

  std::string page() {
    const Overview live = overview();
    std::vector<PageSection> sections{
        {"Rooms", rooms_table(live)},
        {"Players", players_table(live, false), {}, "Nobody is online."}};
    try {
      const auto board = [&](auto query, long long limit) {
        return read([&](Database& database) { return query(database, {.limit = limit}); });
      };
      sections.push_back({"Ratings",
                          board(leaderboards, 10),
                          {"mean"},
                          "No race with two players has ended yet."});
      sections.push_back(
          {"Best laps", board(records, 3), {"course", "key"}, "No lap has been set yet."});
      sections.push_back(
          {"Latest races", board(latest_races, 20), {"race", "hash"}, "No race has ended yet."});
    } catch (const std::runtime_error&) {
      sections.push_back({"Results", {}, {}, "The database cannot be reached just now."});
    }
    return page_html(sections);
  }

  httplib::Server::Handler guarded(const std::function<Json(const Json&)>& call) const {
    return [this, call](const Request& request, Response& response) {
      if (!is_same_secret(request.get_header_value("Authorization"), text("Bearer ", token_))) {
        response.set_header("WWW-Authenticate", "Bearer");
        return answer(response, {{"error", "the admin token is wrong"}}, 401);
      }
      answer(response, call(request.body.empty() ? Json::object() : Json::parse(request.body)));
    };
  }

  // Returns nothing if the database takes the change in good time, and otherwise a warning.
  std::string await_storing(const std::string& target) {
    for (const double deadline = seconds_now() + 1.5; seconds_now() < deadline;
         wait_for({}, 0.01)) {
      if (ask([=](Server& server) { return server.moderation().is_stored(target); })) {
        return {};
      }
    }
    return text("the database has not taken the change for ", target,
                "; until it does, it holds on this server alone");
  }

  void add_admin() {
    http_.Get("/admin/rooms",
              guarded([this](const Json& /*body*/) { return live_json(overview(), true); }));
    http_.Get("/admin/bans", guarded([this](const Json& /*body*/) -> Json {
                return {{"bans", table_json(read(stored_bans))}};
              }));
    // `act` runs on the races' thread, and what it returns is then put into words.
    const auto add = [this](const char* path, std::string (*act)(Server&, const Json&),
                            const std::function<std::string(const std::string&)>& in_words) {
      http_.Post(
          path, guarded([=, this](const Json& body) -> Json {
            return {{"done", in_words(ask([=](Server& server) { return act(server, body); }))}};
          }));
    };
    const auto once_stored = [this](const std::string& target, const std::string& done) {
      const std::string warning = await_storing(target);
      return warning.empty() ? done : warning;
    };
    add(
        "/admin/kick",
        [](Server& server, const Json& body) { return server.moderation().kick(body.at("who")); },
        [](const std::string& target) { return "kicked " + target; });
    add(
        "/admin/ban",
        [](Server& server, const Json& body) {
          return server.moderation().ban(body.at("who"), body.value("reason", ""));
        },
        [=](const std::string& target) { return once_stored(target, "banned " + target); });
    add(
        "/admin/unban",
        [](Server& server, const Json& body) { return server.moderation().unban(body.at("who")); },
        [=](const std::string& target) { return once_stored(target, "the ban is lifted"); });
    add(
        "/admin/say",
        [](Server& server, const Json& body) {
          server.moderation().say(body.at("text"));
          return text("said in every room");
        },
        std::identity());
    add(
        "/admin/drain",
        [](Server& server, const Json& /*body*/) {
          server.drain();
          return text("draining; ", server.status().races_running, " race(s) to go");
        },
        std::identity());
  }

  Server& server_;
  const DataFolder folder_;
  const std::string token_;
  std::timed_mutex database_mutex_;
  HttpServer http_;
  RetryQueue serving_{"HTTP", {}};
};

HttpService::HttpService(Server& server, const Log& log)
    : routes_(std::make_unique<Routes>(server, log)) {}

HttpService::~HttpService() = default;

void HttpService::close(double seconds) { routes_->close(seconds); }

}  // namespace hookline
