#include "server/server.hpp"

#include <spdlog/logger.h>

namespace hookline {
namespace {

constexpr std::uintmax_t kMegabyte = 1'000'000;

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
      log_(log),
      result_store_(
          DataFolder{settings_.data},
          settings_.blaming(
              "database", [&] { return DataFolder{settings_.data}.database(settings_.database); }),
          settings_.recordings_budget * kMegabyte, mailbox_, log),
      bans_(settings_, result_store_),
      lobby_(settings_, result_store_, log, std::move(on_race_end)),
      gateway_(settings_, bans_, lobby_, log) {
  log.info("the server's key is {}", hex_of(gateway_.public_key()));
}

void Server::update(double now) {
  if (!std::exchange(has_recovered_, true)) lobby_.recover(now);
  result_store_.update(now);
  mailbox_.deliver();
  if (bans_.update(now)) {
    gateway_.close_if(fb::Reason::Banned, [&](const Guest& guest) { return bans_.cover(guest); });
  }
  gateway_.receive(now);
  lobby_.update(now);
  gateway_.send(now);
  watch_problems(now);
}

// The log hears of an outage twice: when it begins and when it ends.
void Server::watch_problems(double now) {
  if (now < watch_at_) return;
  watch_at_ = now + 0.4;
  const auto note = [&](const std::string& part, const std::string& problem) {
    if (problem.empty()) {
      if (problems_.erase(part) != 0) log_.info("the {} works again", part);
    } else if (problems_.insert_or_assign(part, problem).second) {
      log_.error("the {} fails, and results wait for it: {}", part, printable(problem));
    }
  };
  const std::string of_races = lobby_.disk_problem();
  note("disk", of_races.empty() ? result_store_.disk_problem() : of_races);
  note("database", result_store_.database_problem());
}

double Server::seconds_until_needed(double now) const {
  constexpr double kDatagramsPerPeerSecond = 50;
  const auto connections = static_cast<double>(gateway_.connection_count());
  if (!lobby_.is_racing()) return connections > 0 ? 0.02 : 0.5;
  const double until_full = static_cast<double>(gateway_.datagrams_held()) /
                            (kDatagramsPerPeerSecond * (connections + 1));
  // Logging in and fetching a course take many exchanges, which should not each wait for a
  // snapshot.
  const bool is_in_conversation = now - gateway_.asked_at() < 1;
  return std::min({lobby_.next_tick_at() - now, until_full,
                   double{kTickSeconds} * (is_in_conversation ? 1 : 4)});
}

bool Server::run(int stop_descriptor) {
  const std::array descriptors{stop_descriptor, mailbox_.descriptor(), gateway_.socket()};
  for (double woke_at = seconds_now();;) {
    update(woke_at);
    const double done_at = seconds_now();
    if (lobby_.has_run_its_races() && !result_store_.is_writing()) return false;
    // While races keep the clock, waking for every datagram would only cost system calls.
    const bool heeds_socket = !lobby_.is_racing() || settings_.sync == "strict";
    is_told_to_stop_ =
        wait_for(std::span(descriptors).first(heeds_socket ? 3 : 2), seconds_until_needed(done_at));
    if (is_told_to_stop_) return true;
    const double began_at = std::exchange(woke_at, seconds_now());
    lobby_.note_load(woke_at - began_at, done_at - began_at);
  }
}

bool Server::stop_races(double now) {
  constexpr double kSecondsForResults = 0.9;
  has_saved_races_ = lobby_.stop_races(now);
  const std::size_t lost = result_store_.close(kSecondsForResults);
  lobby_.end_stopped_races();
  if (lost > 0) {
    log_.error("{} result(s) are lost, as neither the disk nor the database took them", lost);
  }
  if (const std::size_t kept = result_store_.results_waiting() - lost; kept > 0) {
    log_.warn("{} result(s) wait in the data folder for the next start", kept);
  }
  return lost == 0;
}

bool Server::shut_down() {
  const bool is_intact = stop_races(seconds_now());
  // With nothing to hurry for, the last results get time to cross a bad link.
  const double deadline = seconds_now() + (is_told_to_stop_ ? 0.6 : 10);
  while (gateway_.connection_count() > 0 && seconds_now() < deadline) {
    gateway_.close_if(has_saved_races_ ? fb::Reason::Restarting : fb::Reason::ServerStopped,
                      [](const Guest& /*guest*/) { return true; });
    gateway_.send(seconds_now());
    wait_for(std::array{gateway_.socket()}, 0.01);
    gateway_.receive(seconds_now());
  }
  gateway_.drop_leavers(std::numeric_limits<double>::infinity());
  return is_intact;
}

}  // namespace hookline
