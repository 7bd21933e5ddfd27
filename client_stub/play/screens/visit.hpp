#ifndef HOOKLINE_PLAY_SCREENS_VISIT_HPP
#define HOOKLINE_PLAY_SCREENS_VISIT_HPP

#include "play/screens/screens.hpp"
#include "play/ui/menu.hpp"

namespace hookline {

// Null if there is none of that name.
template <class Offer>
const Offer* offer_named(const std::vector<std::unique_ptr<Offer>>& offers,
                         const std::string& name) {
  const auto found = std::ranges::find(offers, name, [](const auto& offer) { return offer->name; });
  return found == offers.end() ? nullptr : found->get();
}

// A stay on one server: what the pages of a session share.
class Visit {
 public:
  struct Line {
    std::string words;
    double heard_at = 0;
  };

  Visit(App& owner, ClientOptions options, std::unique_ptr<LocalServer> own_server,
        std::string shown_address);

  // Takes what has arrived.
  void update();
  void end();
  // Nobody else can be here.
  bool is_alone() const { return address.empty(); }
  const fb::WelcomeT& offers() const { return client.welcome(); }
  // The server's last refusal, for a few seconds.
  std::string problem() const;
  void set_problem(std::string words);

  // A link that brings a browser to this room; empty if the server has no pages.
  std::string invitation() const;
  std::string title_of(const std::string& stage) const;
  // The highest unlock_order that is open to any local player.
  int level() const;
  std::string how_to_unlock(const fb::StageOfferT& stage) const;
  // The paint of the car whose driver has this name.
  std::optional<Colour> colour_of(const std::string& name) const;
  void draw_vehicle(const Canvas& canvas, Viewport port, const std::string& vehicle, Colour paint);

  App& app;
  const std::unique_ptr<LocalServer> server;
  const std::string address;  // that others can join
  Client client;
  std::shared_ptr<const Ghost> ghost;
  std::vector<Colour> paints;  // of the last race's seats
  std::deque<Line> chat;
  std::optional<fb::BoardsT> boards;

 private:
  std::string problem_;
  double problem_at_ = 0;
};

}  // namespace hookline

#endif
