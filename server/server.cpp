#include "server/server.hpp"

#include <spdlog/logger.h>

namespace hookline {
namespace {

constexpr double kTick = 1.0 / kTickRate;

Settings checked(Settings settings) {
  settings.blaming("sync", [&] {
    if (settings.sync != "deadline" && settings.sync != "strict") {
      refuse("sync must be deadline or strict, not ", in_quotes(settings.sync));
    }
  });
  settings.blaming("snapshot_rate", [&] {
    if (kTickRate % settings.snapshot_rate != 0) {
      refuse("the snapshot rate must divide ", kTickRate, ", and ", settings.snapshot_rate,
             " does not");
    }
  });
  return settings;
}

}  // namespace

Server::Server(Settings settings, spdlog::logger& log, RaceListener on_race_end)
    : settings_(checked(std::move(settings))),
      lobby_(settings_, log, std::move(on_race_end)),
      gateway_(settings_, lobby_, log) {
  log.info("the server's key is {}", hex_of(gateway_.public_key()));
  log.info("listening on {}", address().to_text());
}

void Server::update(double now) {
  // After a longer stall, races slow down instead of rushing on without their players.
  constexpr double kMostCatchUp = 6 * kTick;
  gateway_.receive(now);
  if (!lobby_.is_racing()) next_tick_at_ = now;
  const bool is_tick = now >= next_tick_at_;
  if (is_tick) next_tick_at_ = std::max(next_tick_at_, now - kMostCatchUp) + kTick;
  lobby_.update(now, is_tick);
  gateway_.send(now);
}

double Server::seconds_until_needed(double now) const {
  // The socket's buffer may hold as few as 250 small datagrams, and each peer sends 30 a second.
  constexpr double kPeerSecondsPerDrain = 4;
  const auto connections = static_cast<double>(gateway_.connection_count());
  if (lobby_.is_racing()) {
    return std::min(next_tick_at_ - now, kPeerSecondsPerDrain / (connections + 1));
  }
  return connections > 0 ? 0.02 : 0.5;
}

void Server::run(int stop_descriptor) {
  const std::array descriptors{stop_descriptor, gateway_.socket()};
  bool is_stopped = false;
  while (!is_stopped) {
    update(seconds_now());
    if (lobby_.has_run_its_races()) break;
    // While races keep the clock, waking for every datagram would only cost system calls.
    const bool heeds_socket = !lobby_.is_racing() || settings_.sync == "strict";
    is_stopped = wait_for(std::span(descriptors).first(heeds_socket ? 2 : 1),
                          seconds_until_needed(seconds_now()));
  }
  stop_races();
  say_goodbye(is_stopped ? 1 : 10);
}

void Server::say_goodbye(double seconds) {
  const double deadline = seconds_now() + seconds;
  while (gateway_.connection_count() > 0 && seconds_now() < deadline) {
    gateway_.close_all(fb::Reason::ServerStopped);
    gateway_.send(seconds_now());
    wait_for(std::array{gateway_.socket()}, 0.01);
    gateway_.receive(seconds_now());
  }
}

}  // namespace hookline
