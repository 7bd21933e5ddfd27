#include <algorithm>

#include "play/screens/session.hpp"
#include "play/widgets.hpp"

namespace hookline {
namespace {

template <class Offer>
const Offer* offer_named(const std::vector<std::unique_ptr<Offer>>& offers,
                         const std::string& name) {
  const auto found = std::ranges::find(offers, name, [](const auto& offer) { return offer->name; });
  return found == offers.end() ? nullptr : found->get();
}

// The words are drawn apart from the control, because ImGui would read "##" in them as an id.
bool row(const std::string& words, bool is_selected, Colour colour = kWhite) {
  ImGui::PushID(words.c_str());
  const bool is_pressed = ImGui::Selectable("##row", is_selected);
  ImGui::SameLine();
  label(words, colour);
  ImGui::PopID();
  return is_pressed;
}

}  // namespace

void Session::rooms_panel(App& app) {
  if (app.now - listed_at_ > 1) {
    listed_at_ = app.now;
    client_.list_rooms();
  }
  const Panel panel("Rooms", 40);
  if (ImGui::BeginTable("rooms", 3, ImGuiTableFlags_SizingStretchProp)) {
    ImGui::TableSetupColumn("room", 0, 4);
    ImGui::TableSetupColumn("join", 0, 1);
    ImGui::TableSetupColumn("watch", 0, 1);
    for (const auto& room : client_.rooms().rooms) {
      ImGui::PushID(room->name.c_str());
      ImGui::TableNextColumn();
      ImGui::AlignTextToFramePadding();
      label(text(room->name, " - ", room->mode, ", ", room->players, " in it",
                 room->racing ? ", racing" : "", room->has_password ? ", password" : ""));
      for (const bool spectates : {false, true}) {
        ImGui::TableNextColumn();
        if (!button(spectates ? "Watch" : "Join")) continue;
        fb::JoinRoomT request;
        request.name = room->name;
        request.password = password_;
        request.spectate = spectates;
        client_.join(request);
        problem_.clear();
      }
      ImGui::PopID();
    }
    ImGui::EndTable();
  }
  text_field("Password", password_, ImGuiInputTextFlags_Password);
  if (main_button("Open a new room", 2)) is_opening_room_ = true;
  if (button("Leave", 2, 1) || wants_back()) leave(app);
  show_problem();
}

void Session::new_room_panel(App& app) {
  const fb::WelcomeT& offers = client_.welcome();
  if (offers.modes.empty()) return status_panel(app);
  const Panel panel(is_local_ ? "What to play" : "New room", 30);
  if (!is_local_) {
    text_field("Name", new_room_.name);
    text_field("Password", password_, ImGuiInputTextFlags_Password);
  }
  const fb::ModeOfferT& mode = *offers.modes[new_room_.mode % offers.modes.size()];
  const fb::OfferT* cup =
      new_room_.cup == 0 || new_room_.mode != 0 || new_room_.cup > offers.cups.size()
          ? nullptr
          : offers.cups[new_room_.cup - 1].get();
  choose("Mode", capitalised(mode.name), new_room_.mode, offers.modes.size());
  note(mode.description);
  if (new_room_.mode == 0) {
    choose("Cup", cup != nullptr ? capitalised(cup->name) : "Single races", new_room_.cup,
           offers.cups.size() + 1);
  }
  choose("Laps", new_room_.laps == 0 ? "Usual" : text(new_room_.laps), new_room_.laps, 10);
  choose("Bots", new_room_.cars == 0 ? "None" : text("Fill up to ", new_room_.cars, " cars"),
         new_room_.cars, std::max<std::size_t>(new_room_.cars, 24) + 1);
  choose("Their skill", capitalised(std::string(kDifficulties[new_room_.difficulty].name)),
         new_room_.difficulty, kDifficulties.size());
  if (main_button("Continue", 2)) {
    fb::JoinRoomT request;
    request.name = new_room_.name;
    request.password = password_;
    request.opening = fb::Opening::Create;
    request.rules = std::make_unique<fb::RoomRulesT>();
    request.rules->mode = mode.name;
    if (cup != nullptr) request.rules->cup = cup->name;
    request.rules->laps = static_cast<std::uint8_t>(new_room_.laps);
    request.rules->min_players = 1;
    request.rules->fill_to = static_cast<std::uint8_t>(new_room_.cars);
    request.rules->difficulty = kDifficulties[new_room_.difficulty].name;
    client_.join(request);
    problem_.clear();
  }
  if (button("Back", 2, 1) || wants_back()) {
    if (is_local_) leave(app);
    is_opening_room_ = false;
  }
  show_problem();
}

const fb::RoomPlayerT* Session::own_entry(std::size_t player) const {
  for (const auto& entry : client_.room()->players) {
    if (std::ranges::equal(entry->identity, keys_[player])) return entry.get();
  }
  return nullptr;
}

void Session::send_pick(std::size_t player, const fb::ModeOfferT& mode) {
  const auto& abilities = client_.welcome().abilities;
  const Pick pick = picks_[player];
  client_.choose(player, mode.vehicles[pick.vehicle % mode.vehicles.size()],
                 abilities.empty() ? "" : abilities[pick.ability % abilities.size()]->name);
}

void Session::choose_vehicles(App& app, const fb::ModeOfferT& mode) {
  const fb::WelcomeT& offers = client_.welcome();
  const bool is_new_mode = std::exchange(picked_in_mode_, mode.name) != mode.name;
  for (std::size_t player = 0; player < keys_.size(); ++player) {
    Pick& pick = picks_[player];
    const std::string& vehicle = mode.vehicles[pick.vehicle % mode.vehicles.size()];
    const fb::RoomPlayerT* entry = own_entry(player);
    ImGui::PushID(static_cast<int>(player));
    label(text(entry != nullptr ? entry->name : "", "  -  ", app.controls.device_of(player)),
          kCyan);
    bool has_changed = is_new_mode;
    if (mode.vehicles.size() > 1) {
      has_changed |= choose("Vehicle", capitalised(vehicle), pick.vehicle, mode.vehicles.size());
    }
    if (const fb::OfferT* offer = offer_named(offers.vehicles, vehicle);
        offer != nullptr && keys_.size() <= 2) {
      note(offer->description);
    }
    if (mode.has_abilities && !offers.abilities.empty()) {
      has_changed |= choose(
          "Ability", capitalised(offers.abilities[pick.ability % offers.abilities.size()]->name),
          pick.ability, offers.abilities.size());
    }
    if (has_changed) send_pick(player, mode);
    ImGui::PopID();
  }
}

void Session::choose_stage() {
  const fb::RoomStateT& room = *client_.room();
  const fb::RoomPlayerT* first = own_entry(0);
  if (!room.stage.empty() || first == nullptr) {
    const fb::StageOfferT* stage = offer_named(client_.welcome().stages, room.stage);
    label(stage != nullptr ? stage->title : room.stage, kCyan);
    if (stage != nullptr) note(stage->description);
    if (room.cup_races != 0) {
      note(text(capitalised(room.cup), " cup, race ", room.cup_races_done % room.cup_races + 1,
                " of ", room.cup_races));
    }
    return;
  }
  label(is_local_ ? "Stage" : "Vote for a stage", kCyan);
  for (const auto& stage : client_.welcome().stages) {
    if (std::ranges::count(stage->modes, room.mode) == 0) continue;
    const auto is_open_to = [&](std::size_t player) {
      return own_entry(player) != nullptr && stage->unlock_order <= own_entry(player)->unlocked;
    };
    std::vector<std::size_t> voters;
    for (std::size_t player = 0; player < keys_.size(); ++player) {
      if (is_open_to(player)) voters.push_back(player);
    }
    const auto votes = std::ranges::count(room.players, stage->name,
                                          [](const auto& player) { return player->vote; });
    const bool is_chosen = !voters.empty() && own_entry(voters.front())->vote == stage->name;
    const std::string remark =
        voters.empty() ? "  (locked)" : (votes > 0 && !is_local_ ? text("  (", votes, ")") : "");
    if (!row(stage->title + remark, is_chosen, voters.empty() ? rgb(0x707890) : kWhite)) continue;
    problem_ = voters.empty() ? reason_text(fb::Reason::Locked) : "";
    for (const std::size_t player : voters) client_.vote(player, stage->name);
  }
}

void Session::list_players_and_chat() {
  constexpr std::size_t kLinesShown = 4;
  std::vector<std::string> players;
  for (const auto& player : client_.room()->players) {
    players.push_back(player->name +
                      (player->spectator ? " (watching)" : (player->ready ? " (ready)" : "")));
  }
  label("In this room", kCyan);
  label(names_of(players));
  std::deque<fb::ChatT>& chat = client_.inbox().chat;
  while (chat.size() > kLinesShown) chat.pop_front();
  for (const fb::ChatT& line : chat) {
    note(line.name.empty() ? text("[Host] ", line.text) : text(line.name, ": ", line.text));
  }
  const bool is_entered = text_field("Chat", chat_line_);
  if ((button("Send") || is_entered) && !chat_line_.empty()) {
    client_.say(0, std::exchange(chat_line_, {}));
  }
}

void Session::lobby_panel(App& app) {
  const fb::RoomStateT& room = *client_.room();
  const fb::RoomPlayerT* first = own_entry(0);
  const bool is_spectator = first != nullptr && first->spectator;
  const bool is_ready = first != nullptr && first->ready;
  const Panel panel(capitalised(room.mode) + " lobby", 50);
  const fb::ModeOfferT* mode = offer_named(client_.welcome().modes, room.mode);
  if (mode != nullptr) note(mode->description);
  if (ImGui::BeginTable("lobby", 2, ImGuiTableFlags_SizingStretchSame)) {
    ImGui::TableNextColumn();
    if (mode != nullptr && !mode->vehicles.empty() && !is_spectator) choose_vehicles(app, *mode);
    ImGui::TableNextColumn();
    choose_stage();
    if (!is_local_) list_players_and_chat();
    ImGui::EndTable();
  }
  if (main_button(
          is_spectator ? "Watching" : (is_ready ? "Not ready after all###ready" : "Ready###ready"),
          2) &&
      !is_spectator) {
    client_.set_ready(!is_ready);
    problem_.clear();
  }
  const bool is_leaving = button("Leave the room", 2, 1) || wants_back();
  if (room.racing) note("The race is loading...");
  if (is_ready && !is_local_) {
    note(text("The race starts when everyone is ready, and needs at least ", room.min_players,
              " player(s)."));
  }
  show_problem();
  if (!is_leaving) return;
  client_.leave_room();
  entry_ = Entry::kRooms;
  is_opening_room_ = false;
  picked_in_mode_.clear();
  problem_.clear();
}

}  // namespace hookline
