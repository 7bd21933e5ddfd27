#ifndef HOOKLINE_PERSISTENCE_SQL_RULES_HPP
#define HOOKLINE_PERSISTENCE_SQL_RULES_HPP

// The host's standing orders, and who has been here, for those orders to name.

#include <map>
#include <optional>

#include "persistence/sql/database.hpp"

namespace hookline {

// These are stored. The target of the first three is a key in hex, or for a ban also an address.
inline constexpr const char* kBan = "ban";
inline constexpr const char* kMute = "mute";
inline constexpr const char* kAllow = "allow";
inline constexpr const char* kSetting = "setting";

struct RuleKey {
  std::string kind;
  std::string target;

  friend auto operator<=>(const RuleKey&, const RuleKey&) = default;
};

struct Rule {
  std::string note;     // a reason, or a setting's value
  long long until = 0;  // seconds since 1970; 0 for good

  friend bool operator==(const Rule&, const Rule&) = default;
};

using Rules = std::map<RuleKey, Rule>;

// Nothing lifts it.
void set_rule(Database& database, const RuleKey& key, const std::optional<Rule>& rule);
Rules stored_rules(Database& database);
// It changes whenever they do.
long long stamp_of_rules(Database& database);
// Those that hold now, with the columns target, name, reason, since and until.
Table rules_table(Database& database, const std::string& kind);

// Names by key.
using Visitors = std::map<std::string, std::string>;

void add_visitors(Database& database, const Visitors& visitors);
// The keys that begin with `who`, or else those of names like it. It also knows all who have raced.
std::vector<std::string> keys_of_visitors(Database& database, const std::string& who);
// Old visitors, and rules that have run out.
void forget_the_past(Database& database);

}  // namespace hookline

#endif
