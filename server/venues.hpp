#ifndef HOOKLINE_SERVER_VENUES_HPP
#define HOOKLINE_SERVER_VENUES_HPP

#include <map>

#include "catalog/catalog.hpp"
#include "codec/race_codec.hpp"
#include "server/settings.hpp"
#include "transport/identity.hpp"

namespace hookline {

// The server's tracks, each built once for all rooms, and who has unlocked which.
class Venues {
 public:
  struct Entry {
    Venue venue;
    PackedCourse packed;
  };

  explicit Venues(const Settings& settings);

  const Catalog& catalog() const { return catalog_; }
  // Takes a path too, so a client's choice must first pass through stage_named().
  const Entry& get(const std::string& name_or_file);
  const Stage& stage_named(const std::string& name) const;
  bool suits(const Stage& stage, const std::string& mode) const;

  // The stages whose unlock_order is at most this are open to the player.
  int unlocked_for(const PublicKey& player) const;
  // Finishing a stage that is open to the player opens the next.
  void note_finish(const PublicKey& player, const std::string& track);

 private:
  int order_after(int order) const;

  Catalog catalog_;
  bool all_are_open_;
  std::map<std::string, Entry> built_;
  std::map<PublicKey, int> unlocked_;
};

}  // namespace hookline

#endif
