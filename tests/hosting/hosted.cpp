#include "hosted.hpp"

#include "support/shapes.hpp"

namespace hookline::test {

Hosted::Hosted() : oval(scratch.write("oval.csv", csv_of(small_oval()))) {}

void Hosted::serve(const Words& arguments, const Words& environment, Words shell) {
  shell.insert(shell.end(), {program_path("hookline"),
                             "serve",
                             "--bind",
                             "127.0.0.1",
                             "--port",
                             text(address_.port),
                             "--http-port",
                             "0",
                             "--data",
                             data,
                             "--track",
                             oval,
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
  address_ = Address::parse(logged("listening on "));
  http_address = logged("serving HTTP at ");
}

Client& Hosted::add_player(const std::string& name) {
  ClientOptions options{.server = address_, .courses = courses_};
  options.credentials.players.push_back(
      {identities_.try_emplace(name, Identity::generate()).first->second, name});
  options.credentials.check_server = [](const PublicKey& /*key*/) {};
  Client& client =
      bots.emplace_back(std::move(options), std::nullopt, 0, seconds_now() + skipped_).client();
  client.join({});
  client.set_ready(true);
  return client;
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
