#include "server/server.hpp"

#include "server/parts.hpp"
#include "system/clock.hpp"
#include "transport/enet_transport.hpp"
#include "transport/joined_transport.hpp"

namespace hookline {
namespace {

Settings checked(Settings settings) {
  check_settings(settings);
  return settings;
}

std::unique_ptr<Transport> listener_for(const Settings& settings, const MemoryNetwork& web) {
  const Address address = settings.blaming("bind", [&] {
    return Address::resolve(settings.bind, static_cast<std::uint16_t>(settings.port));
  });
  std::unique_ptr udp = listen_with_enet(address, Gateway::peers_needed(settings));
  return settings.web_port < 0 ? std::move(udp) : join_transports(std::move(udp), web.listen());
}

}  // namespace

Server::Parts::Parts(Settings given, Log given_log, RaceListener on_race_end,
                     std::unique_ptr<Transport> transport)
    : given_settings(checked(std::move(given))),
      log(std::move(given_log)),
      is_on_udp(!transport),
      races(settings, tracks, rooms, pacer, storage, addresses, log, std::move(on_race_end)),
      gateway(settings, transport ? std::move(transport) : listener_for(settings, web), identity,
              addresses, bans, lobby, log) {}

Server::Server(Settings settings, Log log, RaceListener on_race_end,
               std::unique_ptr<Transport> transport)
    : parts_(std::make_unique<Parts>(std::move(settings), std::move(log), std::move(on_race_end),
                                     std::move(transport))) {
  Parts& parts = *parts_;
  parts.storage.rules().watch([&parts](const Rules& rules) { parts.enforce(rules); });
  parts.fleet.join(parts.identity.public_key(), address().port,
                   [this](const FleetOrder& order) { obey(order); });
  parts.declare_courses();
  for (const std::string& target : parts.settings.banned) {
    if (const auto address = Address::from_digits(target);
        address && parts.addresses.is_shared(*address)) {
      parts.log.warn("the ban of ", target, " is ignored, as any player may come through it");
    }
  }
  watch("disk", [&parts] { return parts.storage.disk_problem(); });
  watch("database", [&parts] { return parts.storage.database_problem(); });
  watch("pacing", [&parts] { return parts.pacer.problem(); });
  parts.log.info("the server's key is ", hex_of(parts.identity.public_key()));
}

Server::~Server() = default;

const Settings& Server::settings() const { return parts_->settings; }
Address Server::address() const { return parts_->gateway.transport().address(); }
MemoryNetwork Server::web_network() const { return parts_->web; }
Mailbox& Server::mailbox() { return parts_->mailbox; }
ConnectionPool& Server::database() { return parts_->storage.database(); }
Moderation& Server::moderation() { return parts_->moderation; }
Fleet& Server::fleet() { return parts_->fleet; }
FleetServer Server::in_fleet() const {
  const FleetServer& self = parts_->fleet.self();
  return {self.id, self.fleet, self.place};
}
Overview Server::overview() const {
  Overview overview = overview_of(parts_->rooms, parts_->sessions);
  overview.name = parts_->settings.name;
  overview.welcome = parts_->settings.welcome;
  return overview;
}
void Server::settle() { parts_->storage.settle(10); }

void Server::watch(const std::string& part, std::function<std::string()> problem) {
  watched_[part] = std::move(problem);
}

void Server::update(double now) {
  // Clients send their inputs up to a second and a half ahead, which bridges a shorter one.
  constexpr double kStall = 1.5;
  Parts& parts = *parts_;
  parts.storage.update(now);
  parts.fleet.note_time(now);
  const std::optional last_update = std::exchange(updated_at_, now);
  if (!last_update) {
    parts.races.resume(std::exchange(parts.left_races, {}), now);
  } else if (now - *last_update > kStall) {
    parts.races.excuse_stall(now - *last_update, now);
  }
  const bool has_answers = parts.mailbox.deliver();
  parts.gateway.receive(now);
  const bool has_race_ended = parts.pacer.step(now);
  // A busy server wakes many times a tick, and looking at every room each time would add up.
  if (now >= tend_at_ || has_answers || has_race_ended || !parts.pacer.is_keeping_time()) {
    tend_at_ = now + kTickSeconds * 0.9;
    parts.races.update(now);
    parts.lobby.update(now);
    parts.fleet.update();
  }
  parts.gateway.send(now);
  parts.discovery.answer(now, [&] { return parts.sessions.player_count(); });
  watch_problems(now);
}

// The log hears of a problem twice: when it begins and when it ends.
void Server::watch_problems(double now) {
  if (now < watch_at_) return;
  watch_at_ = now + 0.4;
  for (const auto& [part, problem_of] : watched_) {
    const std::string problem = problem_of();
    if (problem.empty()) {
      if (problems_.erase(part) != 0) parts_->log.info("the ", part, " works again");
    } else if (problems_.insert_or_assign(part, problem).second) {
      parts_->log.error("the ", part, " fails: ", printable(problem));
    }
  }
}

double Server::seconds_until_needed(double woke_at, double now) const {
  constexpr double kPacketsPerPeerSecond = 50;
  const Gateway& gateway = parts_->gateway;
  const auto connections = static_cast<double>(gateway.connection_count());
  const double until_full = static_cast<double>(gateway.transport().packets_held()) /
                            (kPacketsPerPeerSecond * (connections + 1));
  // Clients set their clocks by the tick in which their inputs arrive.
  const double usual =
      connections > 0 ? woke_at + kTickSeconds - now : (parts_->fleet.is_on() ? 0.1 : 0.5);
  return std::min({parts_->pacer.next_due_at() - now, until_full, usual});
}

bool Server::run(int stop_descriptor) {
  Parts& parts = *parts_;
  return run_until(
      [&] {
        return parts.races.has_run_all() && !parts.storage.results().is_busy() &&
               !parts.fleet.has_more_to_move();
      },
      stop_descriptor);
}

void Server::hand_over(int stop_descriptor) {
  constexpr double kLongestHandover = 20;
  drain();
  run_until(
      [&, deadline = seconds_now() + kLongestHandover] {
        return !parts_->fleet.has_more_to_move() || seconds_now() > deadline;
      },
      stop_descriptor);
  is_told_to_stop_ = true;
}

bool Server::run_until(const std::function<bool()>& is_done, int stop_descriptor) {
  Parts& parts = *parts_;
  std::vector<int> descriptors;
  for (double woke_at = seconds_now();;) {
    update(woke_at);
    const double done_at = seconds_now();
    if (is_done()) return false;
    descriptors = {stop_descriptor, parts.mailbox.descriptor()};
    // While races keep the clock, waking for every datagram would only cost system calls.
    if (!parts.pacer.is_keeping_time() || parts.settings.is_strict()) {
      const std::span sockets = parts.gateway.transport().descriptors();
      descriptors.insert(descriptors.end(), sockets.begin(), sockets.end());
    }
    is_told_to_stop_ = wait_for(descriptors, seconds_until_needed(woke_at, done_at));
    if (is_told_to_stop_) return true;
    const double began_at = std::exchange(woke_at, seconds_now());
    parts.pacer.note_load(woke_at - began_at, done_at - began_at);
  }
}

void Server::stop_races(double now) {
  constexpr double kSecondsForRatings = 0.6;
  has_saved_races_ = parts_->races.stop_all(now);
  const double deadline = seconds_now() + kSecondsForRatings;
  parts_->fleet.leave();
  do {
    parts_->fleet.update();
    parts_->storage.settle(deadline - seconds_now());
  } while (!parts_->fleet.is_settled() && seconds_now() < deadline);
  parts_->storage.results().store_unsealed();
  parts_->races.end_concluded(now);
}

bool Server::shut_down() {
  Gateway& gateway = parts_->gateway;
  const double began_at = seconds_now();
  stop_races(began_at);
  // With nothing to hurry for, the last results get time to cross a bad link.
  const double deadline = is_told_to_stop_ ? began_at + 1.1 : began_at + 10;
  while (gateway.connection_count() > 0 && seconds_now() < deadline) {
    gateway.close_all(has_saved_races_ || parts_->fleet.is_on() ? fb::Reason::Restarting
                                                                : fb::Reason::ServerStopped);
    gateway.send(seconds_now());
    wait_for(gateway.transport().descriptors(), 0.01);
    gateway.receive(seconds_now());
  }
  gateway.drop_leavers(kNever);
  return parts_->storage.close(deadline + 0.55 - seconds_now());
}

Status Server::status() const {
  const Parts& parts = *parts_;
  const RaceCounts races = parts.races.counts();
  return {
      .problems = problems_,
      .knows_bans = parts.bans.are_known(),
      .is_draining = parts.lobby.is_draining(),
      .is_full = parts.sessions.count() >= parts.settings.max_connections || parts.pacer.is_full(),
      .players = parts.sessions.player_count(),
      .connections = parts.gateway.connection_count(),
      .rooms = parts.rooms.all().size(),
      .races_running = races.running,
      .results_waiting = parts.storage.results().waiting_count(),
      .races_ended = races.ended,
      .races_resumed = races.resumed,
      .races_moved = races.moved,
      .inputs = races.inputs,
      .traffic = parts.gateway.transport().traffic(),
      .tick_lateness = parts.pacer.lateness(),
      .busy_share = parts.pacer.busy_share()};
}

void Server::drain() {
  if (parts_->lobby.is_draining()) return;
  parts_->log.info("draining: the server stops when its races have ",
                   parts_->fleet.is_on() ? "moved or ended" : "ended");
  parts_->fleet.drain();
  parts_->lobby.drain();
  parts_->races.start_no_more();
}

}  // namespace hookline
