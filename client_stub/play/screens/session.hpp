#ifndef HOOKLINE_PLAY_SCREENS_SESSION_HPP
#define HOOKLINE_PLAY_SCREENS_SESSION_HPP

#include "play/screens/lobby_page.hpp"
#include "play/screens/race_page.hpp"
#include "play/screens/results_page.hpp"
#include "play/screens/rooms_page.hpp"

namespace hookline {

// Everything between connecting to a server, local or not, and leaving it. It shows the page that
// goes with what the server has said.
class Session final : public Screen {
 public:
  enum class Page { kConnecting, kClosed, kRooms, kLobby, kRace, kResults };

  Session(App& app, ClientOptions options, std::unique_ptr<LocalServer> server, std::string address,
          Entry entry);

  void frame() override;
  Page page() const;
  Visit& visit() { return visit_; }
  Client& client() { return visit_.client; }
  LobbyPage& lobby() { return lobby_; }
  const RacePage& race() const { return race_; }
  // Null unless results are shown.
  const RaceResult* result() const { return results_ ? &results_->result() : nullptr; }

 private:
  bool is_racing() const;
  void take_results();
  void status_panel();
  void leave_race();

  Visit visit_;
  RoomsPage rooms_{visit_};
  LobbyPage lobby_{visit_};
  RacePage race_{visit_};
  std::optional<ResultsPage> results_;
  Entry entry_;
  int level_ = 0;  // of unlocks, before the race
  std::uint64_t race_left_ = 0;
  Cursor cursor_;
};

}  // namespace hookline

#endif
