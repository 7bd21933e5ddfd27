#include "play/screens/lobby_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/formats.hpp"

namespace hookline {
namespace {

std::string remarks_on(const fb::RoomPlayerT& player) {
  return text(player.owner ? " ★" : "", player.spectator ? " (watching)" : "",
              player.ready ? " (ready)" : "", player.muted ? " (muted)" : "",
              player.kick_votes > 0 ? text(" (", player.kick_votes, " of ",
                                           player.kick_votes_needed, " votes to kick)")
                                    : "");
}

}  // namespace

LobbyPage::LobbyPage(Visit& visit) : visit_(visit), courses_(visit) {
  for (std::size_t player = 0; player < visit.client.player_count(); ++player)
    cards_.emplace_back(visit, player);
}

void LobbyPage::prefer(const std::string& vehicle, const std::string& ability) {
  for (PlayerCard& card : cards_) card.prefer(vehicle, ability);
}

void LobbyPage::make_ready() {
  for (PlayerCard& card : cards_) card.is_ready = true;
}

const fb::ModeOfferT* LobbyPage::mode() const {
  const fb::ModeOfferT* offer = offer_named(visit_.offers().modes, visit_.client.room()->mode);
  const fb::RoomPlayerT* own = visit_.client.member(0);
  return offer != nullptr && !offer->vehicles.empty() && own != nullptr && !own->spectator
             ? offer
             : nullptr;
}

void LobbyPage::update(bool is_racing) {
  constexpr double kSecondsPerRequest = 0.12;
  Client& client = visit_.client;
  const bool was_in_room = std::exchange(is_in_room_, client.room() != nullptr);
  const bool has_seats = is_racing && !client.race()->seats().empty();
  const bool has_left = was_in_room && !is_in_room_ && client.status() == Client::Status::kOnline;
  if (has_seats || has_left) {
    has_said_ready_ = false;
    panel_ = Panel::kNone;
    for (PlayerCard& card : cards_) {
      card.is_ready = false;
      card.cursor = {};
      if (has_left) card.forget_sent();
    }
  }
  if (!is_in_room_ || visit_.app.now < send_at_) return;
  const auto send_choice = [&](PlayerCard& card) { return card.send(*mode()); };
  if (courses_.update()) {
    send_at_ = visit_.app.now + kSecondsPerRequest * static_cast<double>(cards_.size());
  } else if (mode() != nullptr && std::ranges::any_of(cards_, send_choice)) {
    send_at_ = visit_.app.now + kSecondsPerRequest;
  } else if (const bool is_ready = std::ranges::all_of(cards_, &PlayerCard::is_ready);
             is_ready != has_said_ready_) {
    client.set_ready(has_said_ready_ = is_ready);
    send_at_ = visit_.app.now + kSecondsPerRequest;
  }
}

void LobbyPage::draw_heading(const Canvas& canvas) const {
  const fb::RoomStateT& room = *visit_.client.room();
  canvas.plate(canvas.at(16, 12), canvas.at(1264, 84), kPanel);
  const std::string& server = visit_.offers().server_name;
  canvas.write(canvas.at(32, 34), 0, 28, kGold,
               visit_.is_alone()
                   ? "Play here"
                   : text(room.name == kMainRoom && !server.empty() ? server : room.name, " at ",
                          visit_.invitation().empty() ? visit_.address : visit_.invitation()),
               720);
  canvas.write(canvas.at(32, 66), 0, 18, kFaint,
               text(capitalised(room.mode), room.qualifying.empty() ? "" : ", qualifying first",
                    room.laps == 0 ? "" : text(", ", room.laps, room.laps == 1 ? " lap" : " laps"),
                    room.fill_to == 0
                        ? ", no bots"
                        : text(", ", room.difficulty, " bots fill up to ", room.fill_to, " cars"),
                    room.open_stages ? ", all stages open" : ""),
               720);
  std::string status =
      visit_.is_alone() ? "It starts when you are ready" : "It starts when everyone is ready";
  if (room.min_players > 1)
    status = text("It starts when at least ", room.min_players, " are ready");
  const std::optional countdown = visit_.client.starts_in(visit_.app.now);
  if (countdown)
    status = text("It starts in ", std::ceil(*countdown), " s, with those who are ready");
  if (countdown && room.gathering)
    status = text("Finding players; it starts in ", std::ceil(*countdown), " s");
  if (room.held) status = "The owner is holding the start";
  if (room.racing) status = "A race is under way";
  canvas.write(canvas.at(1248, 34), 1, 22, countdown ? kGold : kWhite, status, 480);
  canvas.write(canvas.at(1248, 66), 1, 18, kRed, visit_.problem(), 480);
}

void LobbyPage::draw_people_and_chat(const Canvas& canvas, Viewport area) const {
  std::vector<std::string> people;
  for (const auto& player : visit_.client.room()->players)
    people.push_back(player->name + remarks_on(*player));
  canvas.wrap(canvas.at(area.x, area.y), area.width, 2, 18, kWhite, names_of(people));
  float y = area.y + 52;
  for (const Visit::Line& line : visit_.chat) {
    canvas.write(canvas.at(area.x, y), 0, 17, kFaint, line.words, area.width);
    y += 18;
  }
}

void LobbyPage::open(Panel panel) {
  panel_ = panel;
  panel_cursor_ = {};
  if (panel != Panel::kBoards) return;
  visit_.boards.reset();
  visit_.client.read_boards(visit_.client.room()->mode, courses_.stage());
}

bool LobbyPage::room_menu(const Canvas& canvas, Menu& menu) {
  Client& client = visit_.client;
  canvas.plate(canvas.at(660, 94), canvas.at(1264, 708), kPanel);
  courses_.draw(canvas, menu, {676, 108, 572, 250});
  if (client.owns_room() &&
      menu.button(visit_.is_alone() ? "Laps and bots" : "Laps, bots and the start"))
    open(Panel::kRules);
  if (menu.button("Leaderboards and your best lap")) open(Panel::kBoards);
  if (!visit_.is_alone()) {
    if (menu.button(visit_.invitation().empty() ? "People" : "People and invitations"))
      open(Panel::kPeople);
    if (menu.field("Chat", chat_line_, visit_.app.keypad) && !chat_line_.empty())
      client.say(0, std::exchange(chat_line_, {}));
    draw_people_and_chat(canvas, {676, 584, 572, 0});
  }
  return !menu.back_button(visit_.server ? "Back to the title" : "Leave the room");
}

bool LobbyPage::frame() {
  const Canvas canvas = visit_.app.page();
  draw_heading(canvas);
  if (panel_ != Panel::kNone) return panel_frame(canvas), true;
  const std::size_t columns = cards_.size() > 2 ? 2 : 1;
  const float width = 644 / static_cast<float>(columns);
  const float height = cards_.size() > 1 ? 312 : 624;
  bool stays = true;
  for (std::size_t player = 0; player < cards_.size(); ++player) {
    PlayerCard& card = cards_[player];
    const std::size_t row = player / columns;
    Menu menu(canvas, card.cursor,
              mode() != nullptr ? visit_.app.presses(player) : visit_.app.presses(),
              cards_.size() > 1 ? mix(card.colour(), kWhite, 0.3F) : kGold);
    if (mode() != nullptr) {
      card.draw(canvas, menu,
                {16 + width * static_cast<float>(player % columns),
                 94 + height * static_cast<float>(row), width - 10, height - 10},
                *mode());
    }
    if (player == 0) stays = room_menu(canvas, menu);
  }
  return stays;
}

void LobbyPage::panel_frame(const Canvas& canvas) {
  Client& client = visit_.client;
  Menu menu(canvas, panel_cursor_, visit_.app.presses());
  if (panel_ == Panel::kPeople) people_panel(menu);
  if (panel_ == Panel::kBoards) boards_panel(canvas, menu);
  if (panel_ == Panel::kRules) {
    menu.open_panel("Rules", 620, 150);
    courses_.add_rules(menu);
    bool is_held = client.room()->held;
    if (!visit_.is_alone() && menu.toggle("Hold the start", is_held))
      client.order(is_held ? fb::OrderKind::Hold : fb::OrderKind::Unhold);
    if (!visit_.is_alone() && menu.button("Start now, with those who are ready"))
      client.order(fb::OrderKind::Start);
    if (!visit_.server && menu.button("Take everyone to quick play"))
      client.quick_play(client.room()->mode, true);
  }
  if (menu.back_button() || (panel_ == Panel::kRules && !client.owns_room())) panel_ = Panel::kNone;
}

void LobbyPage::people_panel(Menu& menu) {
  Client& client = visit_.client;
  menu.open_panel("People", 720, 150);
  if (const std::string link = visit_.invitation(); !link.empty()) {
    menu.note(link, 1, kCyan);
    if (menu.button("Copy this invitation")) {
      copy_text(link);
      visit_.set_problem("the link is copied");
    }
  }
  std::vector<const fb::RoomPlayerT*> others;
  for (const auto& player : client.room()->players) others.push_back(player.get());
  for (std::size_t player = 0; player < cards_.size(); ++player)
    std::erase(others, client.member(player));
  if (others.empty())
    return menu.note(text("Nobody else is here yet. Others can join at ", visit_.address, "."), 2);
  std::size_t index =
      (std::ranges::find(others, person_, &fb::RoomPlayerT::identity) - others.begin()) %
      others.size();
  menu.choose("Who", others[index]->name + remarks_on(*others[index]), index, others.size());
  const fb::RoomPlayerT& person = *others[index];
  // If the one who was chosen has gone, a press must not fall on the next.
  const bool is_same = std::exchange(person_, person.identity) == person.identity;
  const auto offer = [&](const char* words, fb::OrderKind order) {
    if (menu.button(words) && is_same) client.order(order, person_);
  };
  if (client.owns_room()) {
    offer(person.muted ? "Unmute" : "Mute",
          person.muted ? fb::OrderKind::Unmute : fb::OrderKind::Mute);
    offer("Kick", fb::OrderKind::Kick);
    offer("Hand the room over", fb::OrderKind::HandOver);
  } else if (client.room()->is_public) {
    offer("Vote to kick", fb::OrderKind::VoteKick);
  }
}

void LobbyPage::boards_panel(const Canvas& canvas, Menu& menu) {
  constexpr std::size_t kMostRows = 14;
  const std::string stage = courses_.stage();
  const std::string& mode = visit_.client.room()->mode;
  menu.open_panel("Leaderboards", 1000, 100);
  const auto draw_board = [&](float x, const std::string& title, const auto& rows,
                              const auto& value_text) {
    float y = menu.y() + 8;
    canvas.write(canvas.at(x, y), 0, 22, kCyan, title, 470);
    if (rows.empty()) canvas.write(canvas.at(x, y + 34), 0, 19, kFaint, "Nobody yet");
    for (const auto& row : std::span(rows).first(std::min(rows.size(), kMostRows))) {
      const Colour colour = row->is_own ? kGold : kWhite;
      y += 25;
      canvas.write(canvas.at(x + 44, y), 1, 19, colour, row->rank == 0 ? "" : text(row->rank), 44);
      canvas.write(canvas.at(x + 58, y), 0, 19, colour,
                   row->name + (row->is_provisional ? " (provisional)" : ""), 300);
      canvas.write(canvas.at(x + 470, y), 1, 19, colour, value_text(row->value));
    }
  };
  if (const std::optional<fb::BoardsT>& boards = visit_.boards) {
    draw_board(140, capitalised(mode) + " ratings, from races between people", boards->ratings,
               [](double value) { return fmt::format("{:.1f}", value); });
    draw_board(660,
               stage.empty() ? "Choose a stage to see its best laps"
                             : "Best laps of " + visit_.title_of(stage),
               boards->laps, [](double value) { return time_text(std::clamp(value, 0.0, 1e6)); });
  }
  menu.skip(390);
  bool has_ghost = visit_.ghost && visit_.ghost->track_name() == stage;
  if (stage.empty() || !menu.toggle("Race your best lap", has_ghost)) return;
  visit_.ghost.reset();
  if (has_ghost) visit_.client.fetch_ghost(0, mode, stage);
}

}  // namespace hookline
