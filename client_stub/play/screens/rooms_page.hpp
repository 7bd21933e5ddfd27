#ifndef HOOKLINE_PLAY_SCREENS_ROOMS_PAGE_HPP
#define HOOKLINE_PLAY_SCREENS_ROOMS_PAGE_HPP

#include "play/screens/visit.hpp"

namespace hookline {

// A server's rooms, to join, watch or add to.
class RoomsPage {
 public:
  explicit RoomsPage(Visit& visit) : visit_(visit) {}
  void frame();

 private:
  void list_rooms(Menu& menu);
  void open_room(Menu& menu);

  Visit& visit_;
  Cursor cursor_;
  std::size_t page_ = 0;
  std::size_t mode_ = 0;
  bool watches_ = false;
  bool is_opening_ = false;
  std::string name_;
  std::string password_;
  double listed_at_ = 0;
};

}  // namespace hookline

#endif
