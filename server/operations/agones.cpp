#include "operations/agones.hpp"

#include <nlohmann/json.hpp>

#include "base/number.hpp"
#include "output/formats.hpp"
#include "system/clock.hpp"
#include "web/http.hpp"

namespace hookline {
namespace {

int sidecar_port() {
  const char* given = secure_getenv("AGONES_SDK_HTTP_PORT");
  return parse_number("AGONES_SDK_HTTP_PORT", given != nullptr ? given : "9358", 1, 65535);
}

}  // namespace

Agones::Agones(Server& server, const Log& log)
    : server_(server),
      log_(log),
      port_(sidecar_port()),
      needed_at_(seconds_now()),
      thread_([this](const std::stop_token& stop) { keep_in_touch(stop); }) {}

std::string Agones::call(const std::string& method, const std::string& path,
                         const std::string& body) const {
  const std::optional result =
      http_call(text("localhost:", port_), {.method = method, .path = path, .body = body}, 1.5);
  if (!result) throw std::runtime_error(text("nothing answers on port ", port_));
  if (result->status != 200) {
    throw std::runtime_error(text(path, " gave ", result->status, ": ", in_quotes(result->body)));
  }
  return result->body;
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
  const bool is_spare = !is_in_use && state == "Allocated";
  if (!is_spare) needed_at_ = seconds_now();
  const bool is_deleted =
      described.value(Json::json_pointer("/object_meta/deletion_timestamp"), "0") != "0";
  if (state == "Shutdown" || is_deleted ||
      (is_spare && seconds_now() - needed_at_ >= server_.settings().empty_time)) {
    server_.mailbox().post([this] { server_.drain(); });
  }

  // Only a counter that the fleet declares can be set. Its numbers travel as strings.
  const Json counter = described.value(Json::json_pointer("/status/counters/players"), Json());
  if (counter.is_null()) return;
  const std::size_t capacity = std::stoull(counter.value("capacity", "0"));
  // Counted as full, a draining server is sent nobody.
  const std::string count =
      text(status.is_draining || status.is_full ? capacity : std::min(status.players, capacity));
  if (counter.value("count", "0") != count) {
    call("PATCH", "/v1beta1/counters/players", Json{{"count", count}}.dump());
  }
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
