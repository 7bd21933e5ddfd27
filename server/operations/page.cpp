#include "operations/page.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "output/html.hpp"
#include "page_assets.hpp"

namespace hookline {
namespace {

std::string link_html(const std::string& target, const std::string& words,
                      std::string_view more = "") {
  return text("<a href=\"", html_text(target), "\"", more, ">", html_text(words), "</a>");
}

bool has_column(const Table& table, std::string_view column) {
  return std::ranges::count(table.columns, column) != 0;
}

std::string cell_html(const Table& table, const Row& row, const std::string& column,
                      bool has_game) {
  const std::string words = shown(table.at(row, column), column);
  const auto whole = [&](std::string_view other) {
    return url_text(std::get<std::string>(table.at(row, other)));
  };
  if (words.empty())
    return column == "first" && shown(table.at(row, "ending"), "") == "finished" ? "A bot" : "";
  if (column == "name" && has_column(table, "key"))
    return link_html("player?player=" + whole("key"), words);
  if (column == "first") return link_html("player?player=" + whole(column), words);
  if (column == "mode") return link_html("ratings?mode=" + whole(column), words);
  if (column == "season") return link_html("ratings?season=" + whole(column), words);
  if (column == "track") return link_html("laps?limit=25&track=" + whole(column), words);
  if (column == "ended")
    return text("<time datetime=\"", html_text(std::get<std::string>(table.at(row, column))), "\">",
                html_text(words), "</time>");
  if (column != "recording") return html_text(words);
  return text(has_game ? link_html("play#replay=" + whole(column), "Watch") + " " : "",
              link_html("recordings/" + whole(column), "Download", " download"));
}

std::string room_html(const RoomOverview& room, const Overview& overview, bool has_game) {
  std::string html =
      text("<article>\n<h3>", html_text(room.name), "</h3>\n<p>", html_text(heading_of(room.mode)),
           room.track.empty() ? "" : " on ", html_text(room.track), ": ", room.state,
           room.has_password ? ", with a password" : "", ".</p>\n");
  if (has_game) {
    html +=
        text("<p>", link_html("play#room=" + url_text(room.name), "Join", " class=\"button\""), " ",
             room.state == "waiting"
                 ? ""
                 : link_html("play#watch=" + url_text(room.name), "Watch", " class=\"button\""),
             "</p>\n");
  }
  std::string racers;
  for (const RacerOverview& racer : room.standings)
    racers +=
        text("<li><bdi>", html_text(racer.name), "</bdi> <small>", racer.remark, "</small>\n");
  if (!racers.empty()) html += text("<ol>\n", racers, "</ol>\n");
  std::vector<std::string> waiting;
  for (const PlayerOverview& player : overview.players) {
    if (player.room == room.name && !player.place)
      waiting.push_back(text("<bdi>", html_text(player.name), "</bdi>"));
  }
  for (const std::string& name : waiting)
    html += text(&name == waiting.data() ? "<p>Here: " : ", ", name);
  return html + "</article>\n";
}

}  // namespace

void add_page_assets(Routes& routes) {
  routes.add_asset("/page.css", {{"Content-Type", "text/css"}}, kPageStyle);
  routes.add_asset("/page.js", {{"Content-Type", "text/javascript"}}, kPageScript);
}

std::string page_html(const std::string& server_name, const std::string& body) {
  return text(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>)",
              html_text(server_name), R"(</title>
<link rel="stylesheet" href="page.css">
<script type="module" src="page.js"></script>
<header>
<h1><a href=".">)",
              html_text(server_name), R"(</a></h1>
<nav><a href="ratings">Ratings</a> <a href="laps">Best laps</a></nav>
<form action="player" role="search"><input name="player" aria-label="A player's name" placeholder="A player's name" required> <button>Find</button></form>
</header>
<main>
)",
              body, "</main>\n</html>\n");
}

std::string joining_html(const std::string& address, bool has_game) {
  return text(
      "<section>\n",
      has_game ? "<p><a class=\"button large\" href=\"play\">Play in this browser</a></p>\n" : "",
      "<p>In the Hookline game, choose \"Join a server\" and give the address <code>",
      html_text(address), "</code></p>\n</section>\n");
}

std::string live_html(const Overview& overview, bool has_game) {
  std::string html = "<h2>Rooms</h2>\n<section id=\"live\">\n";
  for (const RoomOverview& room : overview.rooms) html += room_html(room, overview, has_game);
  return html + "</section>\n";
}

std::string table_html(const std::string& title, const Table& table,
                       const std::vector<std::string>& columns, std::string_view note,
                       bool has_game) {
  std::string html = text("<h2>", html_text(title), "</h2>\n");
  if (table.rows.empty()) return text(html, "<p>", html_text(note), "</p>\n");
  html += "<table>\n<thead><tr>";
  for (const std::string& column : columns) html += text("<th>", heading_of(column));
  html += "\n<tbody>\n";
  for (const Row& row : table.rows) {
    html += "<tr>";
    for (const std::string& column : columns)
      html += text("<td data-label=\"", heading_of(column), "\">",
                   cell_html(table, row, column, has_game), "</td>");
    html += "\n";
  }
  return html + "</table>\n";
}

}  // namespace hookline
