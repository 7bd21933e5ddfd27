#include "play/local_server.hpp"

#include <sys/eventfd.h>

#include <thread>

#include "client/local_network.hpp"
#include "server/server.hpp"
#include "transport/memory_transport.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

Settings settings_for(const std::filesystem::path& data, const LocalRules& rules,
                      const LocalPlayer& owner) {
  constexpr float kDay = 86'400;
  return {.name = text(visible_text(owner.name, 12).value_or("A friend"), "'s game"),
          .bind = rules.bind,
          .port = rules.port,
          .data = data.string(),
          .content = {rules.content.begin(), rules.content.end()},
          .resume = false,
          .track = rules.track,
          .mode = rules.mode,
          .laps = rules.laps,
          .fill_to = rules.cars,
          .owner = hex_of(owner.identity.public_key()),
          .threads = 1,
          .start_delay = rules.takes_guests ? 1.0F : 0.0F,
          .pause_time = kDay,
          .resume_countdown = 2,
          .idle_time = kDay};
}

void print_if_error(Log::Level level, const std::string& words) {
  if (level == Log::kError) (void)std::fputs(text("hookline: ", words, "\n").c_str(), stderr);
}

}  // namespace

struct LocalServer::Running {
  Running(Settings settings, bool takes_guests)
      : server(
            std::move(settings), log, [](const RaceReport& /*report*/) {},
            takes_guests ? nullptr : network.listen()) {}

  void run() {
    try {
      server.run(stop.number());
      server.shut_down();
    } catch (const std::exception& error) {
      log.error("the local server has failed: ", error.what());
    }
  }

  Log log{print_if_error};
  MemoryNetwork network;
  Descriptor stop{eventfd(0, EFD_CLOEXEC), "cannot start the local server"};
  Server server;
  std::jthread thread{[this] { run(); }};
};

LocalServer::LocalServer(const std::filesystem::path& data, const LocalRules& rules,
                         ClientOptions& owner)
    : running_(std::make_unique<Running>(settings_for(data, rules, owner.credentials.players.at(0)),
                                         rules.takes_guests)) {
  owner.credentials.check_server = [](const PublicKey& /*key*/) {};  // it is this very process
  owner.server = Address::resolve("127.0.0.1", running_->server.address().port);
  if (rules.takes_guests) {
    address_ = text(rules.bind == LocalRules{}.bind ? own_network_address() : rules.bind, ":",
                    owner.server.port);
    return;
  }
  owner.connect = [network = running_->network, from = owner.server](std::uint32_t version) {
    return network.connect(version, from);
  };
}

LocalServer::~LocalServer() { eventfd_write(running_->stop.number(), 1); }

}  // namespace hookline
