#include "hosted_fleet.hpp"

#include <netinet/in.h>

#include <catch2/catch.hpp>
#include <csignal>

#include "client/server_address.hpp"
#include "output/formats.hpp"
#include "recording/verify.hpp"
#include "support/shapes.hpp"

namespace hookline::test {

int free_port() {
  const Descriptor probe(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot open a socket");
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* plain = reinterpret_cast<sockaddr*>(&address);
  if (bind(probe.number(), plain, size) != 0 || getsockname(probe.number(), plain, &size) != 0)
    throw std::runtime_error("no port is free");
  return ntohs(address.sin_port);
}

Finished HostedFleet::Node::admin(Words arguments) const {
  arguments.insert(arguments.begin(), {"hookline", "admin"});
  arguments.insert(arguments.end(), {"--data", data});
  return run(arguments);
}

HostedFleet::HostedFleet()
    : settings{{"database", database.address().secret_text()},
               {"track", scratch.write("oval.csv", csv_of(small_oval()))},
               {"laps", "2"},
               {"sync", "strict"},
               {"strict-timeout", "20"},
               {"min-players", "2"},
               {"threads", "1"},
               {"start-delay", "0"},
               {"resume-countdown", "0"}} {
  Identity::from_file(scratch.path("server.key"));
}

HostedFleet::Node& HostedFleet::add_server(const Words& more) {
  Node& node = nodes.emplace_back();
  node.data = scratch.path(text("server-", nodes.size()));
  std::filesystem::create_directory(node.data);
  std::filesystem::copy(scratch.path("server.key"), node.data);
  const std::string web_port = text(free_port());
  Words command{"hookline",    "serve",     "--bind",     "127.0.0.1", "--port",           "0",
                "--http-port", "0",         "--web-bind", "127.0.0.1", "--web-port",       web_port,
                "--advertise", "127.0.0.1", "--data",     node.data,   "--no-discoverable"};
  for (const auto& [name, value] : settings) command.insert(command.end(), {"--" + name, value});
  command.insert(command.end(), more.begin(), more.end());
  Process& process = node.process.emplace(command);
  await([&] { return process.err().find("joined a fleet") != std::string::npos; });
  node.address = process.await_log("listening on ");
  node.http = process.await_log("serving HTTP at ");
  node.web = "ws://127.0.0.1:" + web_port;
  return node;
}

void HostedFleet::kill(Node& node) {
  node.process->signal(SIGKILL);
  node.process->wait();
  node.is_up = false;
  std::filesystem::remove_all(node.data);
}

std::vector<HostedFleet::Node*> HostedFleet::live_servers() {
  std::vector<Node*> live;
  for (Node& node : nodes) {
    if (node.is_up && !node.process->has_ended()) live.push_back(&node);
  }
  return live;
}

HostedFleet::Node& HostedFleet::server_of(std::uint64_t race) {
  for (Node* node : live_servers()) {
    const std::string log = node->process->err();
    const std::size_t last = log.rfind("race " + hash_text(race));
    const std::string line =
        last == std::string::npos ? "" : log.substr(last, log.find('\n', last) - last);
    if (line.find(" in room ") != std::string::npos) return *node;
  }
  throw std::runtime_error("no server runs race " + hash_text(race));
}

ClientOptions HostedFleet::options_for(const std::string& name, const std::string& address) {
  ClientOptions options{.courses = courses_, .insight = insight};
  set_server(options, address);
  options.credentials.players.push_back(
      {identities_.try_emplace(name, Identity::generate()).first->second, name});
  options.credentials.check_server = [](const PublicKey& /*key*/) {};
  return options;
}

HostedFleet::Racer& HostedFleet::connect(ClientOptions options) {
  return racers.emplace_back(std::move(options), seconds_now());
}

HostedFleet::Racer& HostedFleet::add_player(const std::string& name, const std::string& address,
                                            const std::string& room, int min_players) {
  Racer& racer = connect(options_for(name, address));
  fb::JoinRoomT request;
  request.name = room;
  request.opening = fb::Opening::JoinOrCreate;
  request.rules = std::make_unique<fb::RoomRulesT>();
  request.rules->min_players = static_cast<std::uint8_t>(min_players);
  racer.client().join(request);
  racer.client().set_ready(true);
  return racer;
}

void HostedFleet::note(Racer& racer, double now) {
  racer.client().inbox().race.events.clear();
  if (std::exchange(racer.results_seen, racer.results().size()) != racer.results().size() &&
      racer.races_again)
    racer.client().set_ready(true);
  const RaceView* view = racer.client().race();
  if (view == nullptr || !view->has_begun() || view->is_over()) return;
  const std::uint32_t tick = view->latest().clock.tick;
  if (std::exchange(racer.race, view->start().race) != racer.race) {
    racer.tick_seen_at = now;
  } else if (tick < racer.tick) {
    racer.longest_setback = std::max(racer.longest_setback, racer.tick - tick);
  } else if (tick > racer.tick && view->countdown(now) == 0) {
    racer.longest_pause =
        std::max(racer.longest_pause, now - std::exchange(racer.tick_seen_at, now));
  }
  racer.tick = tick;
}

void HostedFleet::await(const std::function<bool()>& condition, double seconds) {
  for (const double deadline = seconds_now() + seconds; !condition();) {
    if (seconds_now() > deadline) {
      std::string logs;
      for (const Node& node : nodes) {
        const std::string log = node.process->err();
        if (node.is_up)
          logs += text(node.address, "\n",
                       log.substr(log.size() - std::min<std::size_t>(log.size(), 2000)));
      }
      for (Racer& racer : racers) {
        const Client& client = racer.client();
        if (seconds_now() - racer.tick_seen_at < 5 || logs.size() > 10'000) continue;
        logs += text("a client at tick ", racer.tick, " of ", hash_text(racer.race), " in ",
                     client.room() != nullptr ? client.room()->name : "no room", ": ",
                     client.ending().words, "; ",
                     racer.client().inbox().refusals.empty()
                         ? ""
                         : racer.client().inbox().refusals.back().text,
                     "\n");
      }
      throw std::runtime_error("it never came true:\n" + logs);
    }
    const bool is_strict = settings.at("sync") == "strict";
    std::vector<int> sockets;
    for (Racer& racer : racers) {
      if (is_strict) sockets.push_back(racer.client().socket());
    }
    wait_for(sockets, is_strict ? 0.002 : 0.01);
    for (Racer& racer : racers) {
      racer.bot.update(seconds_now());
      note(racer, seconds_now());
    }
  }
}

void HostedFleet::run_for(double seconds) {
  await([until = seconds_now() + seconds] { return seconds_now() > until; }, seconds + 60);
}

void HostedFleet::await_tick(std::uint32_t tick) {
  await([&] {
    return std::ranges::all_of(racers, [&](const Racer& racer) { return racer.tick >= tick; });
  });
}

void HostedFleet::await_results(std::size_t count, double seconds) {
  await(
      [&] {
        return std::ranges::all_of(racers,
                                   [&](Racer& racer) { return racer.results().size() >= count; });
      },
      seconds);
}

json HostedFleet::ratings(Words arguments) const {
  arguments.insert(arguments.begin(), {"hookline", "ratings", "--json", "--limit", "100000",
                                       "--database", database.address().secret_text()});
  const Finished finished = run(arguments);
  if (finished.code != 0) throw std::runtime_error(finished.err);
  return json::parse(finished.out).front();
}

std::size_t HostedFleet::check_races() {
  std::map<std::string, Outcome> told;
  std::size_t results = 0;
  for (Racer& racer : racers) {
    for (const RaceResult& result : racer.results()) {
      CHECK(told.try_emplace(hash_text(result.end.race), result.end.outcome).first->second ==
            result.end.outcome);
      results += result.seats.size();
    }
  }
  await([&] { return ratings({"--races"}).size() >= told.size(); });
  const json races = ratings({"--races"});
  CHECK(races.size() == told.size());
  const std::vector servers = live_servers();
  for (std::size_t count = 0; const json& race : races) {
    CHECK(race["ending"] == "finished");
    const std::string file = http_get(servers[count++ % servers.size()]->http,
                                      text("/recordings/", race["recording"].get<std::string>()))
                                 .body;
    const Recording recording(Bytes(file.begin(), file.end()), race["recording"]);
    CHECK(verify(recording).mismatch.empty());
    CHECK(recording.outcome().value().hash == told.at(race["race"]).hash);
  }
  std::size_t rated = 0;
  for (const json& row : ratings()) rated += row["races"].get<std::size_t>();
  CHECK(rated == results);
  return told.size();
}

}  // namespace hookline::test
