#include "play/screens/visit.hpp"

#include "output/html.hpp"
#include "play/ui/pictures.hpp"

namespace hookline {

Visit::Visit(App& owner, ClientOptions options, std::unique_ptr<LocalServer> own_server,
             std::string shown_address)
    : app(owner),
      server(std::move(own_server)),
      address(std::move(shown_address)),
      client(std::move(options), seconds_now()) {}

void Visit::update() {
  constexpr std::size_t kLinesKept = 4;
  client.update(app.now);
  Inbox& inbox = client.inbox();
  for (const fb::RefusalT& refusal : std::exchange(inbox.refusals, {})) set_problem(refusal.text);
  for (const fb::ChatT& line : std::exchange(inbox.chat, {})) {
    if (chat.size() == kLinesKept) chat.pop_front();
    chat.push_back(
        {line.name.empty() ? "• " + line.text : text(line.name, ": ", line.text), app.now});
  }
  for (fb::BoardsT& answer : std::exchange(inbox.boards, {})) boards = std::move(answer);
  for (const fb::GhostT& sent : std::exchange(inbox.ghosts, {})) {
    try {
      std::vector<GhostLap> laps;
      for (const auto& lap : sent.laps) laps.emplace_back(lap->seconds, lap->path);
      ghost = std::make_shared<const Ghost>(Entrant{sent.name, sent.vehicle, sent.ability},
                                            sent.stage, std::move(laps));
    } catch (const InputError& error) {
      set_problem(error.what());
    }
  }
}

void Visit::end() {
  client.leave_room();
  client.flush();
  app.save_preferences();
  app.show(title_screen(app));
}

std::string Visit::problem() const {
  constexpr double kSecondsShown = 8;
  return problem_.empty() || app.now - problem_at_ > kSecondsShown ? ""
                                                                   : capitalised(problem_) + ".";
}

void Visit::set_problem(std::string words) {
  problem_ = std::move(words);
  problem_at_ = app.now;
}

std::string Visit::invitation() const {
  std::string site = offers().web_url;
  if (site.empty() && address.starts_with("ws")) site = "http" + address.substr(2);
  if (site.empty() && offers().web_port != 0)
    site = text("http://", address.ends_with(']') ? address : address.substr(0, address.rfind(':')),
                ":", offers().web_port);
  if (site.empty() || client.room() == nullptr) return "";
  return text(site, site.ends_with('/') ? "" : "/", "play#room=", url_text(client.room()->name));
}

std::string Visit::title_of(const std::string& stage) const {
  const fb::StageOfferT* offer = offer_named(offers().stages, stage);
  return offer != nullptr ? offer->title : stage;
}

int Visit::level() const {
  int level = 0;
  for (std::size_t player = 0; player < client.player_count(); ++player) {
    if (const fb::RoomPlayerT* member = client.member(player))
      level = std::max<int>(level, member->unlocked);
  }
  return level;
}

std::string Visit::how_to_unlock(const fb::StageOfferT& stage) const {
  const fb::StageOfferT* before = nullptr;
  for (const auto& other : offers().stages) {
    if (other->unlock_order != 0 && other->unlock_order < stage.unlock_order) before = other.get();
  }
  return before == nullptr ? "" : text("Finish ", before->title, " to unlock ", stage.title, ".");
}

std::optional<Colour> Visit::colour_of(const std::string& name) const {
  const fb::RoomPlayerT* player =
      client.room() != nullptr ? offer_named(client.room()->players, name) : nullptr;
  return player != nullptr && player->colour != 0 ? std::optional(rgb(player->colour))
                                                  : std::nullopt;
}

void Visit::draw_vehicle(const Canvas& canvas, Viewport port, const std::string& vehicle,
                         Colour paint) {
  const fb::VehicleOfferT* offer = offer_named(offers().vehicles, vehicle);
  if (offer == nullptr) return;
  const ImVec2 from = canvas.at(port.x, port.y);
  hookline::draw_vehicle(canvas, app.display,
                         {from.x, from.y, port.width * canvas.unit, port.height * canvas.unit},
                         *offer, app.figures_of(client.vehicle_art()).get(), paint,
                         static_cast<float>(0.6 + 0.5 * std::sin(app.now * 0.8)));
}

}  // namespace hookline
