#ifndef HOOKLINE_PLAY_SCREENS_SESSION_HPP
#define HOOKLINE_PLAY_SCREENS_SESSION_HPP

#include "client/client.hpp"
#include "play/screens/screens.hpp"

namespace hookline {

// Everything between connecting to a server, local or not, and leaving it.
class Session final : public Screen {
 public:
  // What it is showing.
  enum class Page { kConnecting, kClosed, kRooms, kNewRoom, kLobby, kRace, kResults };

  Session(App& app, ClientOptions options, bool is_local, Entry entry,
          std::shared_ptr<const Ghost> ghost);

  void frame(App& app) override;
  Client& client() { return client_; }
  Page page() const;
  bool is_reconnecting() const { return client_.status() == Client::Status::kReconnecting; }
  const std::optional<RaceResult>& result() const { return result_; }
  const std::string& problem() const { return problem_; }
  // The state that the last frame showed.
  const RaceState& shown() const { return shown_; }
  // Null until a race has been drawn.
  const RaceScene* scene() const { return scene_.get(); }

 private:
  struct Pick {
    std::size_t vehicle = 0;
    std::size_t ability = 0;
  };

  struct NewRoom {
    std::string name;
    std::size_t mode = 0;
    std::size_t cup = 0;  // 0 is none
    std::size_t laps = 0;
    std::size_t cars = 8;
    std::size_t difficulty = 1;
  };

  void read_inbox();
  void leave(App& app);
  void show_problem() const;
  void status_panel(App& app);

  // lobby_panels.cpp
  void rooms_panel(App& app);
  void new_room_panel(App& app);
  void lobby_panel(App& app);
  void choose_vehicles(App& app, const fb::ModeOfferT& mode);
  void send_pick(std::size_t player, const fb::ModeOfferT& mode);
  void choose_stage();
  void list_players_and_chat();
  const fb::RoomPlayerT* own_entry(std::size_t player) const;

  // race_panels.cpp
  void drive_cars(App& app, RaceView& race);
  void draw_race(App& app, RaceView& race);
  void follow_cars(App& app, const RaceView& race);
  void play_feedback(App& app, const RaceView& race, std::span<const Event> events);
  void pause_panel(App& app);
  void results_panel(App& app);

  std::vector<PublicKey> keys_;
  Client client_;
  bool is_local_;
  Entry entry_;
  std::shared_ptr<const Ghost> ghost_;
  std::string problem_;

  bool is_opening_room_ = false;
  NewRoom new_room_;
  std::string password_;
  double listed_at_ = 0;
  std::array<Pick, kMaxLocalPlayers> picks_{};
  std::string picked_in_mode_;
  std::string chat_line_;

  std::unique_ptr<RaceScene> scene_;
  RaceState shown_;
  std::array<Vec3, kMaxLocalPlayers> lights_{};
  std::array<DriverMemory, kMaxLocalPlayers> autopilots_{};
  bool is_paused_ = false;
  std::optional<RaceResult> result_;
  double results_at_ = 0;
};

}  // namespace hookline

#endif
