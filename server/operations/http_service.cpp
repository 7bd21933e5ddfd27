#include "operations/http_service.hpp"

#include <httplib.h>
#include <spdlog/logger.h>

#include <nlohmann/json.hpp>

#include "base/number.hpp"
#include "operations/admin_client.hpp"
#include "operations/metrics.hpp"
#include "operations/page.hpp"
#include "output/formats.hpp"
#include "persistence/sql/boards.hpp"
#include "system/files.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

using httplib::Request;
using httplib::Response;

void answer(Response& response, const Json& json, int status = 200) {
  response.status = status;
  response.set_content(json_line(json), "application/json");
}

// The library would read a body of any size that is chunked or compressed.
httplib::Server::HandlerResponse refuse_large_bodies(const Request& request, Response& response) {
  constexpr std::uint64_t kMostBytes = 4096;
  const bool is_bounded =
      request.method == "GET" || request.method == "HEAD" ||
      (!request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
       request.get_header_value<std::uint64_t>("Content-Length") <= kMostBytes);
  if (is_bounded) return httplib::Server::HandlerResponse::Unhandled;
  answer(response,
         {{"error",
           text("a body needs a Content-Length of at most ", kMostBytes, ", and no encoding")}},
         413);
  return httplib::Server::HandlerResponse::Handled;
}

void explain_failure(const Request& /*request*/, Response& response,
                     const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    answer(response, {{"error", error.what()}}, 400);
  } catch (const Json::exception& error) {
    answer(response, {{"error", error.what()}}, 400);
  } catch (const std::exception& error) {
    answer(response, {{"error", error.what()}}, 503);
  }
}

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

void drop_addresses(Table& players) {
  players.columns.pop_back();
  for (Row& row : players.rows) row.pop_back();
}

}  // namespace

class HttpService::Routes {
 public:
  Routes(Server& server, spdlog::logger& log)
      : server_(server),
        folder_{server.settings().data},
        token_(token_for(server.settings())),
        store_(folder_.database(server.settings().database)) {
    configure();
    add_health();
    add_api();
    add_admin();
    const std::string address = bind(server.settings());
    log.info("serving HTTP at http://{}", address);
    try {
      write_text_file(folder_.http_address(), address);
    } catch (const InputError& error) {
      log.warn("{}", error.what());
    }
    serving_ = std::async(std::launch::async, [this] { http_.listen_after_bind(); });
    // Until then, stop() would do nothing.
    while (!http_.is_running()) std::this_thread::yield();
  }
  ~Routes() { http_.stop(); }
  Routes(const Routes&) = delete;
  Routes& operator=(const Routes&) = delete;

  void close(double seconds) {
    http_.stop();
    serving_.wait_for(std::chrono::duration<double>(seconds));
  }

 private:
  std::string token_for(const Settings& settings) const {
    if (settings.admin_token.empty() && !exists(folder_.admin_token())) {
      create_private_file(folder_.admin_token(), text(hash_text(unpredictable_number()),
                                                      hash_text(unpredictable_number()), "\n"));
    }
    return admin_token_of(settings);
  }

  void configure() {
    constexpr std::size_t kThreads = 6;
    http_.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
    // The default would let a second server share the port unnoticed.
    http_.set_socket_options([](int socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    // An idle connection would hold a thread.
    http_.set_keep_alive_max_count(1).set_keep_alive_timeout(2).set_read_timeout(2).set_tcp_nodelay(
        true);
    http_.set_default_headers(
        {{"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'"},
         {"X-Content-Type-Options", "nosniff"}});
    http_.set_pre_routing_handler([](const Request& request, Response& response) {
      httplib::Headers& headers = const_cast<Request&>(request).headers;
      // Debian's build would compress with Brotli at its slowest setting.
      headers.erase("Accept-Encoding");
      if (!request.has_header("Content-Length")) headers.emplace("Content-Length", "0");
      return refuse_large_bodies(request, response);
    });
    http_.set_exception_handler(explain_failure);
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

  Status status() {
    return server_.mailbox().ask([this] { return server_.status(); });
  }
  LiveTables live() {
    return server_.mailbox().ask([this] { return server_.describe(); });
  }

  // One connection, so that a database that hangs holds up one thread and not the health checks.
  Table read(const std::function<Table(Database&)>& query) {
    const std::unique_lock turn(store_mutex_, std::chrono::seconds(1));
    if (!turn) throw std::runtime_error("the database does not answer");
    Table table;
    store_.use([&](Database& database) { table = query(database); });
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
      const char* busy = now.is_draining ? "draining" : "full";
      const bool is_ready = !now.is_draining && !now.is_full;
      answer(response, {{"status", is_ready ? "ready" : busy}}, is_ready ? 200 : 503);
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
      LiveTables tables = live();
      drop_addresses(tables.players);
      answer(response,
             {{"rooms", table_json(tables.rooms)}, {"players", table_json(tables.players)}});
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
    http_.Get(
        R"(/recordings/([-0-9a-f]{32}\.hlr))", [this](const Request& request, Response& response) {
          const auto file = std::make_shared<std::ifstream>(
              folder_.recordings() / request.matches[1].str(), std::ios::binary | std::ios::ate);
          if (!*file) return answer(response, {{"error", "there is no such recording"}}, 404);
          response.set_content_provider(
              file->tellg(), "application/octet-stream",
              [file](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                std::string part(std::min<std::size_t>(length, 1U << 16U), '\0');
                return file->seekg(static_cast<std::streamoff>(offset))
                           .read(part.data(), std::ssize(part)) &&
                       sink.write(part.data(), part.size());
              });
        });
  }

  std::string page() {
    LiveTables tables = live();
    std::vector<PageSection> sections{
        {"Rooms", std::move(tables.rooms)},
        {"Players", std::move(tables.players), {"address"}, "Nobody is online."}};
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

  void add_admin() {
    http_.Get(
        "/admin/rooms", guarded([this](const Json& /*body*/) -> Json {
          const LiveTables tables = live();
          return {{"rooms", table_json(tables.rooms)}, {"players", table_json(tables.players)}};
        }));
    http_.Get("/admin/bans", guarded([this](const Json& /*body*/) -> Json {
                return {{"bans", table_json(read(stored_bans))}};
              }));
    const auto add = [this](const char* path, std::string (*act)(Server&, const Json&)) {
      http_.Post(path, guarded([this, act](const Json& body) -> Json {
                   return {{"done", server_.mailbox().ask(
                                        [this, act, body] { return act(server_, body); })}};
                 }));
    };
    add("/admin/kick", [](Server& server, const Json& body) {
      return text("kicked ", server.kick(body.at("who")));
    });
    add("/admin/ban", [](Server& server, const Json& body) {
      return text("banned ", server.ban(body.at("who"), body.value("reason", "")));
    });
    add("/admin/unban", [](Server& server, const Json& body) {
      server.unban(body.at("who"));
      return text("the ban is lifted");
    });
    add("/admin/say", [](Server& server, const Json& body) {
      server.say(body.at("text"));
      return text("said in every room");
    });
    add("/admin/drain", [](Server& server, const Json& /*body*/) {
      server.drain();
      return text("draining; ", server.status().races_running, " race(s) to go");
    });
  }

  Server& server_;
  const DataFolder folder_;
  const std::string token_;
  std::timed_mutex store_mutex_;
  Store store_;
  httplib::Server http_;
  std::future<void> serving_;
};

HttpService::HttpService(Server& server, spdlog::logger& log)
    : routes_(std::make_unique<Routes>(server, log)) {}

HttpService::~HttpService() = default;

void HttpService::close(double seconds) { routes_->close(seconds); }

}  // namespace hookline
