#ifndef HOOKLINE_PLAY_SCREENS_LOBBY_PAGE_HPP
#define HOOKLINE_PLAY_SCREENS_LOBBY_PAGE_HPP

#include "play/screens/course_chooser.hpp"
#include "play/screens/player_card.hpp"

namespace hookline {

// A room between races. Each local player has a cursor; the first's also works the room's menu.
class LobbyPage {
 public:
  explicit LobbyPage(Visit& visit);

  void prefer(const std::string& vehicle, const std::string& ability);
  void make_ready();
  // Tells the server what the players have chosen, at a rate that it allows. Call it every frame.
  void update(bool is_racing);
  // Returns false if the players leave the room.
  bool frame();

 private:
  enum class Panel { kNone, kRules, kPeople, kBoards };

  const fb::ModeOfferT* mode() const;
  void draw_heading(const Canvas& canvas) const;
  void draw_people_and_chat(const Canvas& canvas, Viewport area) const;
  bool room_menu(const Canvas& canvas, Menu& menu);
  void open(Panel panel);
  void panel_frame(const Canvas& canvas);
  void people_panel(Menu& menu);
  void boards_panel(const Canvas& canvas, Menu& menu);

  Visit& visit_;
  std::vector<PlayerCard> cards_;
  CourseChooser courses_;
  bool is_in_room_ = false;
  bool has_said_ready_ = false;
  double send_at_ = 0;
  Panel panel_ = Panel::kNone;
  Cursor panel_cursor_;
  Bytes person_;  // the identity that is chosen among the people
  std::string chat_line_;
};

}  // namespace hookline

#endif
