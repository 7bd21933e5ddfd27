#ifndef HOOKLINE_NET_BANS_HPP
#define HOOKLINE_NET_BANS_HPP

#include <set>

#include "net/connection.hpp"
#include "persistence/result_store.hpp"
#include "settings/settings.hpp"

namespace hookline {

// The usual spelling of a key in hex or an IPv4 address; nothing for any other text.
std::optional<std::string> ban_target(const std::string& given);
// The guest's address and keys.
std::vector<std::string> targets_of(const Guest& guest);

// Who is banned, by the settings or in the database, which other servers may write too.
class Bans {
 public:
  Bans(const Settings& settings, ResultStore& result_store);

  bool cover(const Guest& guest) const;
  // Both hold at once, and are stored when the database allows.
  void add(const std::string& target, const std::string& reason) { change(target, reason); }
  void lift(const std::string& target);

  // Keeps the list fresh, and returns whether it has changed since the last call.
  bool update(double now);

 private:
  void change(const std::string& target, const std::optional<std::string>& reason);

  ResultStore& result_store_;
  std::set<std::string> from_settings_;
  std::set<std::string> stored_;
  int changes_begun_ = 0;
  int changes_stored_ = 0;
  bool is_reading_ = false;
  double read_at_ = 0;
  bool has_changed_ = false;
};

}  // namespace hookline

#endif
