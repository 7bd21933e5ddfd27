#ifndef HOOKLINE_LOBBY_TRACK_CACHE_HPP
#define HOOKLINE_LOBBY_TRACK_CACHE_HPP

#include <map>

#include "catalog/catalog.hpp"
#include "codec/race_codec.hpp"
#include "net/connection.hpp"
#include "settings/settings.hpp"

namespace hookline {

// The server's tracks, each built once for all rooms, and which of them are open to whom.
class TrackCache {
 public:
  struct Entry {
    Venue venue;
    std::shared_ptr<const PackedCourse> packed;
  };

  explicit TrackCache(const Settings& settings);

  const Catalog& catalog() const { return catalog_; }
  // Takes a path too, so a client's choice must first pass through stage_named().
  const Entry& get(const std::string& name_or_file);
  const Stage& stage_named(const std::string& name) const;
  bool suits(const Stage& stage, const std::string& mode) const;

  // The stages whose unlock_order is at most this are open to the player: finishing one opens the
  // next.
  int unlocked_for(const Player& player) const;
  bool is_open_to(const Player& player, const Stage& stage) const {
    return stage.unlock_order <= unlocked_for(player);
  }

 private:
  Catalog catalog_;
  bool all_are_open_;
  std::map<std::string, Entry> built_;
};

}  // namespace hookline

#endif
