#ifndef HOOKLINE_OPERATIONS_LIVE_TABLES_HPP
#define HOOKLINE_OPERATIONS_LIVE_TABLES_HPP

#include "lobby/overview.hpp"
#include "output/table.hpp"

namespace hookline {

Table rooms_table(const Overview& overview);
// Addresses are only for the host.
Table players_table(const Overview& overview, bool with_addresses);
Json live_json(const Overview& overview, bool with_addresses);

}  // namespace hookline

#endif
