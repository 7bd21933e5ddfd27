#ifndef HOOKLINE_PLAY_SCREENS_PLAYER_CARD_HPP
#define HOOKLINE_PLAY_SCREENS_PLAYER_CARD_HPP

#include "play/screens/visit.hpp"

namespace hookline {

// One local player's vehicle, colour and ability in the lobby. They are remembered.
class PlayerCard {
 public:
  PlayerCard(Visit& visit, std::size_t player);

  Colour colour() const;
  // For this session only.
  void prefer(const std::string& vehicle, const std::string& ability);
  // Sends the choice if the room has another. Returns whether it did.
  bool send(const fb::ModeOfferT& mode);
  void forget_sent() { sent_.clear(); }
  void draw(const Canvas& canvas, Menu& menu, Viewport area, const fb::ModeOfferT& mode);

  Cursor cursor;
  bool is_ready = false;

 private:
  std::size_t vehicle_in(const fb::ModeOfferT& mode) const;
  std::size_t ability() const;
  void draw_stats(const Canvas& canvas, Viewport area, const fb::VehicleOfferT& vehicle) const;
  void add_rows(Menu& menu, const fb::ModeOfferT& mode);

  Visit& visit_;
  std::size_t player_;
  Choices choices_;
  std::string sent_;
};

}  // namespace hookline

#endif
