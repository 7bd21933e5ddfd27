#include "operations/http_service.hpp"

#include <nlohmann/json.hpp>

#include "operations/admin_calls.hpp"
#include "operations/admin_client.hpp"
#include "operations/metrics.hpp"
#include "operations/public_pages.hpp"
#include "system/files.hpp"
#include "web/http_listener.hpp"

namespace hookline {

class HttpService::Parts {
 public:
  Parts(Server& server, const Log& log)
      : server_(server), folder_{server.settings().data}, token_(token_for(server.settings())) {
    add_health();
    for (const auto& [route, call] : admin_calls(server, pages_)) add_guarded(route, call);
    pages_.add_to(routes_, false);
    listen(server.settings());
    log.info("serving HTTP at http://", listener->address());
    try {
      write_text_file(folder_.http_address(), listener->address());
    } catch (const InputError& error) {
      log.warn(error.what());
    }
  }

 private:
  std::string token_for(const Settings& settings) const {
    if (settings.admin_token.empty() && !exists(folder_.admin_token())) {
      create_private_file(folder_.admin_token(), text(hash_text(unpredictable_number()),
                                                      hash_text(unpredictable_number()), "\n"));
    }
    return admin_token_of(settings);
  }

  void listen(const Settings& settings) {
    const int port = settings.http_port < 0 ? settings.port : settings.http_port;
    try {
      listener.emplace(HttpListener::Options{
          .bind = settings.http_bind,
          .port = port,
          .most_connections = 512,
          .answer = [this](const HttpRequest& request) { return routes_.answer(request); }});
    } catch (const std::runtime_error&) {
      throw std::runtime_error(
          text("cannot serve HTTP on ", printable(settings.http_bind), ":", port,
               "; choose another --http-bind or --http-port, or give --no-http"));
    }
  }

  Status status() {
    return server_.mailbox().ask([&server = server_] { return server.status(); });
  }

  void add_health() {
    routes_.add("GET /livez", [this](const HttpRequest& /*request*/) {
      status();
      return json_answer({{"status", "ok"}});
    });
    routes_.add("GET /healthz", [this](const HttpRequest& /*request*/) {
      const Status now = status();
      return json_answer({{"status", now.problems.empty() ? "ok" : "degraded"},
                          {"problems", now.problems},
                          {"results_waiting", now.results_waiting}},
                         now.problems.empty() ? 200 : 503);
    });
    routes_.add("GET /readyz", [this](const HttpRequest& /*request*/) {
      const Status now = status();
      std::string state = now.knows_bans ? "ready" : "starting";
      if (now.is_full) state = "full";
      if (now.is_draining) state = "draining";
      return json_answer({{"status", state}}, state == "ready" ? 200 : 503);
    });
    routes_.add("GET /metrics", [this](const HttpRequest& /*request*/) {
      return HttpResponse{200,
                          {{"Content-Type", "text/plain; version=0.0.4; charset=utf-8"}},
                          metrics_text(status())};
    });
  }

  void add_guarded(const std::string& route, const std::function<Json(const Json&)>& call) {
    routes_.add(route, [this, call](const HttpRequest& request) {
      if (is_same_secret(field_of(request.headers, "authorization"), text("Bearer ", token_)))
        return json_answer(call(request.body.empty() ? Json::object() : Json::parse(request.body)));
      HttpResponse refusal = json_answer({{"error", "the admin token is wrong"}}, 401);
      refusal.headers["WWW-Authenticate"] = "Bearer";
      return refusal;
    });
  }

  Server& server_;
  const DataFolder folder_;
  const std::string token_;
  PublicPages pages_{server_, true};
  Routes routes_;

 public:
  std::optional<HttpListener> listener;  // last, as its threads use the rest
};

HttpService::HttpService(Server& server, const Log& log)
    : parts_(std::make_unique<Parts>(server, log)) {}

HttpService::~HttpService() = default;

void HttpService::close(double seconds) { parts_->listener->close(seconds); }

}  // namespace hookline
