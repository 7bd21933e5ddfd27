#include <httplib.h>

#include <catch2/catch.hpp>
#include <csignal>

#include "hosted.hpp"

namespace hookline::test {
namespace {

// The Agones sidecar, as its REST reference describes it: a change of state shows only later, and
// numbers travel as strings.
class Sidecar {
 public:
  Sidecar() : port_(http_.bind_to_any_port("127.0.0.1")) {
    for (const auto& [path, state] : std::map<std::string, std::string>{{"/ready", "Ready"},
                                                                        {"/allocate", "Allocated"},
                                                                        {"/shutdown", "Shutdown"},
                                                                        {"/health", ""}}) {
      http_.Post(
          path, [this, next = state](const httplib::Request& request, httplib::Response& response) {
            const std::lock_guard lock(mutex_);
            if (!is_up_ || request.body != "{}") return void(response.status = 503);
            ++calls_[request.path];
            if (!next.empty()) next_state_ = next;
            response.set_content("{}", "application/json");
          });
    }
    http_.Get("/gameserver", [this](const httplib::Request& /*request*/,
                                    httplib::Response& response) {
      const std::lock_guard lock(mutex_);
      response.set_content(
          json{{"object_meta",
                {{"name", "local"},
                 {"deletion_timestamp", "0"},
                 {"annotations", {{"agones.dev/last-allocated", text(allocations_)}}}}},
               {"status",
                {{"state", std::exchange(state_, next_state_)},
                 {"address", "192.0.2.1"},
                 {"ports", {{{"name", "game"}, {"port", 7001}}, {{"name", "web"}, {"port", 7002}}}},
                 {"counters", {{"players", {{"count", count_}, {"capacity", "100"}}}}}}}}
              .dump(),
          "application/json");
    });
    http_.Patch("/v1beta1/counters/players",
                [this](const httplib::Request& request, httplib::Response& /*response*/) {
                  const std::lock_guard lock(mutex_);
                  count_ = json::parse(request.body).at("count");
                });
    thread_ = std::jthread([this] { http_.listen_after_bind(); });
    comes_true(10, [&] { return http_.is_running(); });
  }
  ~Sidecar() { http_.stop(); }
  Sidecar(const Sidecar&) = delete;
  Sidecar& operator=(const Sidecar&) = delete;

  Words environment() const {
    return {"HOOKLINE_AGONES=true", text("AGONES_SDK_HTTP_PORT=", port_)};
  }
  void come_up() {
    const std::lock_guard lock(mutex_);
    is_up_ = true;
  }
  void allocate() {
    const std::lock_guard lock(mutex_);
    next_state_ = "Allocated";
    ++allocations_;
  }
  std::string summary() {
    const std::lock_guard lock(mutex_);
    return text(next_state_, " ", count_);
  }
  int calls_to(const std::string& path) {
    const std::lock_guard lock(mutex_);
    return calls_[path];
  }

 private:
  httplib::Server http_;
  int port_;
  std::mutex mutex_;
  bool is_up_ = false;
  int allocations_ = 0;
  std::string state_ = "Scheduled";
  std::string next_state_ = state_;
  std::string count_ = "0";
  std::map<std::string, int> calls_;
  std::jthread thread_;
};

}  // namespace

TEST_CASE_METHOD(Hosted,
                 "under Agones a server gets ready, is allocated, counts its players and shuts "
                 "down when they leave") {
  Sidecar sidecar;
  serve({"--empty-time", "0"}, sidecar.environment());
  server->await_log("Agones: /health gave 503");
  sidecar.come_up();
  await([&] { return sidecar.summary() == "Ready 0"; });
  add_player("Ann");
  add_player("Bea");
  await([&] { return sidecar.summary() == "Allocated 2"; });
  await_results(1);
  bots.clear();
  await([&] { return sidecar.calls_to("/shutdown") == 1; });
  CHECK(sidecar.calls_to("/ready") == 1);
  CHECK(sidecar.calls_to("/health") >= 3);
  CHECK_FALSE(server->has_ended());
  server->signal(SIGTERM);
  CHECK(server->wait(10) == 0);
}

TEST_CASE_METHOD(Hosted, "an evicted server counts as full, and finishes its race first") {
  Sidecar sidecar;
  sidecar.come_up();
  serve({}, sidecar.environment());
  add_player("Ann");
  add_player("Bea");
  await_tick(100);
  server->signal(SIGTERM);
  CHECK(comes_true(10, [&] { return sidecar.summary().ends_with(" 100"); }));
  await([&] { return server->has_ended(); });
  CHECK(ratings().size() == 2);
  CHECK(sidecar.calls_to("/shutdown") == 1);
}

TEST_CASE_METHOD(Hosted,
                 "an empty server that is allocated again waits anew, and says where it is") {
  Sidecar sidecar;
  sidecar.come_up();
  serve({"--empty-time", "0", "--advertise", "agones"}, sidecar.environment());
  await([&] { return sidecar.summary() == "Ready 0"; });
  await([&] { return hookline({"admin", "servers"}).out != "No servers.\n"; });
  CHECK_THAT(hookline({"admin", "servers"}).out,
             Catch::Contains("192.0.2.1:7001") && Catch::Contains("ws://192.0.2.1:7002"));
  // Each report sees a new allocation, for longer than it takes to retire.
  for (int round = 0; round < 6; ++round) {
    sidecar.allocate();
    await([&, seen = sidecar.calls_to("/health")] { return sidecar.calls_to("/health") > seen; });
  }
  CHECK(sidecar.calls_to("/shutdown") == 0);
  await([&] { return sidecar.calls_to("/shutdown") == 1; });
  CHECK(sidecar.summary() == "Shutdown 100");
}

}  // namespace hookline::test
