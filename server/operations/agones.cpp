#include "operations/agones.hpp"

#include <nlohmann/json.hpp>

#include "base/number.hpp"
#include "operations/http_call.hpp"
#include "output/formats.hpp"
#include "system/clock.hpp"

namespace hookline {
namespace {

int sidecar_port() {
  const char* given = secure_getenv("AGONES_SDK_HTTP_PORT");
  return parse_number("AGONES_SDK_HTTP_PORT", given != nullptr ? given : "9358", 1, 65535);
}

// Throws unless the sidecar agrees.
std::string call(const std::string& method, const std::string& path,
                 const std::string& body = "{}") {
  const HttpResponse result = http_call(text("localhost:", sidecar_port()),
                                        {.method = method, .path = path, .body = body}, 1.5);
  if (result.status == 0)
    throw std::runtime_error(text("nothing answers on port ", sidecar_port()));
  if (result.status != 200)
    throw std::runtime_error(text(path, " gave ", result.status, ": ", in_quotes(result.body)));
  return result.body;
}

}  // namespace

Agones::Agones(Server& server, const Log& log)
    : server_(server), log_(log), needed_at_(seconds_now()) {
  sidecar_port();
  thread_ = std::jthread([this](const std::stop_token& stop) { keep_in_touch(stop); });
}

void Agones::find_address(Settings& settings, const Log& log) {
  constexpr int kAttempts = 60;
  if (settings.advertise != "agones") return;
  sidecar_port();
  for (int attempt = 1;; ++attempt) {
    try {
      const Json status = Json::parse(call("GET", "/gameserver")).at("status");
      const std::string host = status.value("address", "");
      if (host.empty()) throw std::runtime_error("it has no address yet");
      for (const Json& port : status.at("ports")) {
        const std::string place = text(host, ":", port.at("port").get<int>());
        if (port.at("name") != "web") settings.advertise = place;
        if (port.at("name") == "web" && settings.advertise_web.empty())
          settings.advertise_web = text("http://", place);
      }
      if (settings.advertise == "agones") throw std::runtime_error("it has no port for the game");
      return;
    } catch (const std::exception& error) {
      if (attempt == kAttempts)
        throw std::runtime_error(text("Agones does not say where this server is: ", error.what()));
      if (attempt == 1) log.warn("Agones: ", error.what());
      wait_for({}, 0.5);
    }
  }
}

void Agones::keep_in_touch(const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any never;
  std::unique_lock lock(mutex);
  std::string problem;
  do {
    try {
      // The status comes from the races' thread, so a server that is stuck stops being healthy.
      report(server_.mailbox().ask([this] { return server_.status(); }));
      if (!std::exchange(problem, "").empty()) log_.info("Agones answers");
    } catch (const std::exception& error) {
      if (std::exchange(problem, error.what()) != error.what() && !stop.stop_requested()) {
        log_.warn("Agones: ", problem);
      }
    }
  } while (
      !never.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); }));
}

void Agones::report(const Status& status) {
  call("POST", "/health");
  const Json described = Json::parse(call("GET", "/gameserver", ""));
  const std::string state = described.value(Json::json_pointer("/status/state"), "");
  // An allocated server that has restarted must not offer itself again.
  if (!status.knows_bans) return;
  if (!has_said_ready_ && state != "Allocated" && state != "Shutdown") call("POST", "/ready");
  has_said_ready_ = true;

  const bool is_in_use = status.players > 0 || status.races_running > 0;
  // Players can come without an allocation, and only an allocated server is safe from scaling down.
  if (is_in_use && state == "Ready") call("POST", "/allocate");
  const bool is_retiring = retire_if_spare(
      !is_in_use && state == "Allocated",
      described.value(Json::json_pointer("/object_meta/annotations/agones.dev~1last-allocated"),
                      ""));
  if (state == "Shutdown" ||
      described.value(Json::json_pointer("/object_meta/deletion_timestamp"), "0") != "0") {
    server_.mailbox().post([this] { server_.drain(); });
  }

  // Only a counter that the fleet declares can be set. Its numbers travel as strings.
  const Json counter = described.value(Json::json_pointer("/status/counters/players"), Json());
  if (counter.is_null()) return;
  const std::size_t capacity = std::stoull(counter.value("capacity", "0"));
  // Counted as full, a draining server is sent nobody.
  const std::string count = text(is_retiring || status.is_draining || status.is_full
                                     ? capacity
                                     : std::min(status.players, capacity));
  if (counter.value("count", "0") != count) {
    call("PATCH", "/v1beta1/counters/players", Json{{"count", count}}.dump());
  }
}

// Allocating a server that is already allocated changes only its annotation. It counts as full for
// a while before it drains, so that the last such allocation has shown by then.
bool Agones::retire_if_spare(bool is_spare, const std::string& allocated_at) {
  constexpr double kSecondsForNews = 3;
  const bool is_allocated_again = std::exchange(allocated_at_, allocated_at) != allocated_at;
  if (!is_spare || is_allocated_again) needed_at_ = seconds_now();
  const double overdue = seconds_now() - needed_at_ -
                         server_.mailbox().ask([this] { return server_.settings().empty_time; });
  if (overdue >= kSecondsForNews) server_.mailbox().post([this] { server_.drain(); });
  return is_spare && !is_allocated_again && overdue >= 0;
}

bool Agones::shut_down() {
  constexpr int kAttempts = 5;
  thread_.request_stop();
  for (int attempt = 1; attempt <= kAttempts; ++attempt) {
    try {
      call("POST", "/shutdown");
      return true;
    } catch (const std::runtime_error& error) {
      log_.warn("Agones: ", error.what());
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
  }
  return false;
}

}  // namespace hookline
