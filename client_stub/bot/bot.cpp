#include "bot/bot.hpp"

#include "sim/ai/driver.hpp"

namespace hookline {
namespace {

ClientOptions through(std::optional<LinkSimulator>& link, ClientOptions options) {
  if (!link) return options;
  if (options.connect) refuse("only a link over UDP can be impaired");
  options.relay = [&link](Address server) { return link->aim_at(server), link->address(); };
  options.fallback = {};
  return options;
}

}  // namespace

Bot::Bot(ClientOptions options, std::optional<Impairment> impairment, std::uint64_t seed,
         double now)
    : link_(impairment
                ? std::optional<LinkSimulator>(std::in_place, options.server, *impairment, seed)
                : std::nullopt),
      client_(through(link_, std::move(options)), now),
      updated_at_(now) {}

void Bot::update(double now) {
  const Traffic before = client_.traffic();
  if (link_) link_->update(now);
  client_.update(now);
  RaceView* race = client_.race();
  if (race != nullptr) drive_race(*race, now);
  client_.flush();
  if (link_) link_->update(now);

  if (race != nullptr && race->has_begun() && !race->is_over()) {
    race_traffic_.bytes_sent += client_.traffic().bytes_sent - before.bytes_sent;
    race_traffic_.bytes_received += client_.traffic().bytes_received - before.bytes_received;
    race_seconds_ += now - updated_at_;
  }
  updated_at_ = now;
}

void Bot::drive_race(RaceView& race, double now) {
  if (std::exchange(race_, race.start().race) != race.start().race) memories_ = {};
  const std::size_t seats = race.seats().size();
  std::array<Input, kMaxLocalPlayers> inputs;
  while (race.wants_input(now)) {
    for (std::size_t i = 0; i < seats; ++i) {
      inputs[i] = drive_for_player(race.setup(), race.present(), race.seats()[i], memories_[i]);
      if (hands) inputs[i] = hands(inputs[i]);
    }
    race.give_input(std::span(inputs).first(seats));
  }
}

}  // namespace hookline
