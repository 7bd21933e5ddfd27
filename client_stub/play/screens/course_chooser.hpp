#ifndef HOOKLINE_PLAY_SCREENS_COURSE_CHOOSER_HPP
#define HOOKLINE_PLAY_SCREENS_COURSE_CHOOSER_HPP

#include "play/screens/visit.hpp"

namespace hookline {

// The room's rules as the lobby shows them. An owner's changes go to the server as orders, and
// anyone else's choice of a stage as a vote.
class CourseChooser {
 public:
  explicit CourseChooser(Visit& visit) : visit_(visit) {}

  // Follows the room, and sends what has changed. Returns whether it sent anything.
  bool update();
  // The mode, and the stage or cup with its map.
  void draw(const Canvas& canvas, Menu& menu, Viewport area);
  // The rest of the owner's rules.
  void add_rules(Menu& menu);
  // The one in view; empty if there is none.
  std::string stage() const;

 private:
  // Both are null for leaving it open.
  struct Course {
    const fb::StageOfferT* stage = nullptr;
    const fb::CupOfferT* cup = nullptr;
    friend bool operator==(Course, Course) = default;
  };

  std::vector<Course> courses() const;
  std::string title_of(Course course) const;
  std::string words_about(Course course) const;
  bool is_locked() const {
    return course_.stage != nullptr && !rules_.open_stages &&
           course_.stage->unlock_order > visit_.level();
  }
  void follow(const fb::RoomStateT& room);
  void note_change();

  Visit& visit_;
  fb::RoomRulesT rules_;
  std::string stage_;  // these two name course_, which points into offers that can be replaced
  std::string cup_;
  Course course_;
  bool is_unsent_ = false;
  double changed_at_ = 0;
};

}  // namespace hookline

#endif
