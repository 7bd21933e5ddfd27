#ifndef HOOKLINE_PERSISTENCE_SQL_DELIVERIES_HPP
#define HOOKLINE_PERSISTENCE_SQL_DELIVERIES_HPP

// Results that wait to be posted to the host's webhook. Any server may post any of them.

#include "persistence/sql/results.hpp"

namespace hookline {

struct Delivery {
  std::string race;
  std::string body;
  long long attempts = 0;  // with this one
};

void add_delivery(Database& database, const RaceRecord& race,
                  std::span<const Receipt::Change> ratings);
// The one that has been due longest. No other server takes it for so many seconds.
std::optional<Delivery> take_delivery(Database& database, double seconds);
void put_off_delivery(Database& database, const std::string& race, double seconds);
void remove_delivery(Database& database, const std::string& race);

}  // namespace hookline

#endif
