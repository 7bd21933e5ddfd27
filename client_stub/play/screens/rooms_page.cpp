#include "play/screens/rooms_page.hpp"

namespace hookline {

void RoomsPage::frame() {
  if (visit_.app.now - listed_at_ > 1) {
    listed_at_ = visit_.app.now;
    visit_.client.list_rooms();
  }
  const Canvas canvas = visit_.app.page();
  const bool was_opening = is_opening_;
  {
    Menu menu(canvas, cursor_, visit_.app.presses());
    is_opening_ ? open_room(menu) : list_rooms(menu);
    menu.note(visit_.problem(), 1, kRed);
  }
  if (is_opening_ != was_opening || visit_.client.rooms().rooms.empty()) cursor_ = {};
}

void RoomsPage::list_rooms(Menu& menu) {
  constexpr std::size_t kListed = 5;
  menu.open_panel(
      text("Rooms of ",
           visit_.offers().server_name.empty() ? visit_.address : visit_.offers().server_name),
      760, 24);
  if (!visit_.offers().greeting.empty()) menu.note(visit_.offers().greeting, 2, kCyan);
  const auto& rooms = visit_.client.rooms().rooms;
  const auto [first, end] = menu.pages(rooms.size(), kListed, page_);
  for (const auto& room : std::span(rooms).subspan(first, end - first)) {
    if (!menu.button(text(room->name, ": ", capitalised(room->mode), ", ", room->players, " in it",
                          room->racing ? ", racing" : "",
                          room->has_password ? ", needs a password" : ""))) {
      continue;
    }
    fb::JoinRoomT request;
    request.name = room->name;
    request.password = password_;
    request.spectate = watches_;
    visit_.client.join(request);
    visit_.set_problem("");
  }
  menu.skip(12);
  menu.toggle("Only watch", watches_);
  menu.field("Password", password_, visit_.app.keypad, true);
  if (menu.button("Open a new room")) is_opening_ = true;
  if (const auto& modes = visit_.offers().modes; !modes.empty()) {
    mode_ %= modes.size();
    menu.choose("Mode for quick play", capitalised(modes[mode_]->name), mode_, modes.size());
    if (menu.button("Quick play")) visit_.client.quick_play(modes[mode_]->name);
  }
  if (menu.back_button("Leave")) visit_.end();
}

void RoomsPage::open_room(Menu& menu) {
  if (name_.empty()) name_ = visit_.app.preferences.names[0];
  menu.open_panel("New room", 620, 150);
  menu.field("Name", name_, visit_.app.keypad);
  menu.field("Password", password_, visit_.app.keypad, true);
  menu.note("Without a password, anyone can join. You choose the rules in the room.");
  if (menu.main_button("Open it")) {
    fb::JoinRoomT request;
    request.name = name_;
    request.password = password_;
    request.opening = fb::Opening::Create;
    request.rules = std::make_unique<fb::RoomRulesT>();
    request.rules->min_players = 1;
    request.rules->fill_to = static_cast<std::uint8_t>(LocalRules{}.cars);
    visit_.client.join(request);
    visit_.set_problem("");
    is_opening_ = false;
  }
  if (menu.back_button()) is_opening_ = false;
}

}  // namespace hookline
