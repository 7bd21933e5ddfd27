#ifndef HOOKLINE_OPERATIONS_PAGE_HPP
#define HOOKLINE_OPERATIONS_PAGE_HPP

// The pieces of a server's pages. Their links are relative, so a proxy may serve them under a path.

#include "lobby/overview.hpp"
#include "operations/answers.hpp"
#include "output/table.hpp"

namespace hookline {

void add_page_assets(Routes& routes);
std::string page_html(const std::string& server_name, const std::string& body);
// With `has_game`, these also link to the game for browsers.
std::string joining_html(const std::string& address, bool has_game);
std::string live_html(const Overview& overview, bool has_game);
// Those columns, or `note` if it has no rows.
std::string table_html(const std::string& title, const Table& table,
                       const std::vector<std::string>& columns, std::string_view note,
                       bool has_game);

}  // namespace hookline

#endif
