#include "hosted.hpp"

#include <catch2/catch.hpp>
#include <csignal>

#include "recording/verify.hpp"
#include "support/shapes.hpp"

namespace hookline::test {

std::vector<std::filesystem::path> files_in(const std::string& folder) {
  std::error_code absent;
  return {std::filesystem::directory_iterator(folder, absent), {}};
}

Hosted::Hosted() : track(scratch.write("oval.csv", csv_of(small_oval()))) {}

void Hosted::serve(const Words& arguments, const Words& environment, Words shell) {
  shell.insert(shell.end(), {program_path("hookline"),
                             "serve",
                             "--bind",
                             "127.0.0.1",
                             "--port",
                             text(address.port),
                             "--http-port",
                             "0",
                             "--data",
                             data,
                             "--track",
                             track,
                             "--laps",
                             "1",
                             "--sync",
                             "strict",
                             "--min-players",
                             "2",
                             "--threads",
                             "1",
                             "--start-delay",
                             "0",
                             "--resume-countdown",
                             "0",
                             "--strict-timeout",
                             "20"});
  shell.insert(shell.end(), arguments.begin(), arguments.end());
  server.emplace(shell, "", environment);
  const auto logged = [&](std::string_view words) {
    const std::string rest = server->await_log(words);
    return rest.substr(0, rest.find('"'));
  };
  address = Address::resolve("127.0.0.1", Address::parse(logged("listening on ")).port);
  http_address = logged("serving HTTP at ");
}

ClientOptions Hosted::options_for(const std::string& name) {
  ClientOptions options{.server = address, .courses = courses_};
  options.credentials.players.push_back(
      {identities.try_emplace(name, Identity::generate()).first->second, name});
  options.credentials.check_server = [](const PublicKey& /*key*/) {};
  return options;
}

Client& Hosted::add_client(ClientOptions options) {
  return bots.emplace_back(std::move(options), std::nullopt, 0, seconds_now() + skipped_).client();
}

Client& Hosted::add_player(const std::string& name) {
  Client& client = add_client(options_for(name));
  client.join({});
  client.set_ready(true);
  return client;
}

void Hosted::start_race(const Words& arguments, const Words& shell) {
  serve(arguments, {}, shell);
  add_player("Ann");
  add_player("Bea");
}

void Hosted::stop(int signal) {
  server->signal(signal);
  CHECK(server->wait(10) == (signal == SIGKILL ? 128 + SIGKILL : 0));
}

void Hosted::check_rated_once(std::size_t races, const Words& database) {
  const json board = ratings(database);
  REQUIRE(board.size() == 2);
  CHECK(board[0]["races"] == races);
  CHECK(board[1]["races"] == races);
  std::size_t wins = board[0]["wins"].get<std::size_t>() + board[1]["wins"].get<std::size_t>();
  const std::vector files = files_in(data + "/recordings");
  REQUIRE(files.size() == races);
  for (const auto& file : files) {
    const Recording recording(file);
    CHECK(verify(recording).mismatch.empty());
    if (recording.outcome().value().results[1].rank == 1) ++wins;  // nobody wins a draw
    for (Bot& bot : bots) {
      CHECK(std::ranges::count_if(bot.client().inbox().results, [&](const RaceResult& told) {
              return told.end.outcome == recording.outcome();
            }) == 1);
    }
  }
  CHECK(wins == races);
}

void Hosted::await(const std::function<bool()>& condition, double seconds) {
  for (const double deadline = seconds_now() + seconds; !condition();) {
    if (seconds_now() > deadline) {
      throw std::runtime_error(text("it never came true:\n", server->err()));
    }
    std::vector<int> sockets;
    for (Bot& bot : bots) sockets.push_back(bot.client().socket());
    wait_for(sockets, 0.002);
    for (Bot& bot : bots) bot.update(seconds_now() + skipped_);
  }
}

std::uint32_t Hosted::tick() {
  std::uint32_t newest = 0;
  for (Bot& bot : bots) {
    const RaceView* view = bot.client().race();
    if (view != nullptr && !view->is_over()) newest = std::max(newest, view->latest().clock.tick);
  }
  return newest;
}

void Hosted::await_tick(std::uint32_t tick) {
  await([&] { return this->tick() >= tick; });
}

void Hosted::await_results(std::size_t count) {
  await([&] {
    return std::ranges::all_of(
        bots, [&](Bot& bot) { return bot.client().inbox().results.size() >= count; });
  });
}

void Hosted::race() {
  for (Bot& bot : bots) bot.client().set_ready(true);
  await_results(bots.front().client().inbox().results.size() + 1);
}

void Hosted::skip_silence() {
  for (Bot& bot : bots) bot.update(seconds_now() + skipped_);
  skipped_ += 4;
}

Finished Hosted::hookline(Words arguments) const {
  arguments.insert(arguments.begin(), "hookline");
  arguments.insert(arguments.end(), {"--data", data});
  return run(arguments);
}

json Hosted::ratings(Words arguments) const {
  arguments.insert(arguments.begin(), {"ratings", "--json"});
  const Finished finished = hookline(arguments);
  if (finished.code != 0) throw std::runtime_error(finished.err);
  return json::parse(finished.out).front();
}

}  // namespace hookline::test
