#include "analysis/evidence.hpp"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "analysis/export.hpp"
#include "analysis/report.hpp"
#include "network.hpp"

namespace hookline::test {

TEST_CASE_METHOD(Network, "a recording knows each link, and who caused each hit") {
  settings.track = "meadow";
  settings.fill_to = 12;
  start_with_bots(2, Impairment{0.04});
  bots.back().link()->impair({.round_trip = 0.2, .loss = 0.1});
  run(20);
  bots.back().link()->impair({.loss = 1});
  run(0.7);
  bots.back().link()->impair({.round_trip = 0.2, .loss = 0.1});
  REQUIRE(finish_race());

  const Recording recording(reports[0].recording);
  std::array<LinkTotals, 2> links;
  for (std::size_t index = 0; index < recording.block_count(); ++index) {
    for (const LinkSample& link : recording.block(index).links) links.at(link.seat).add(link);
  }
  const std::size_t bad = bots.back().client().inbox().results[0].seats[0];
  // The simulated clock's steps add about 10 ms.
  CHECK(links[1 - bad].median_round_trip_ms().value() == Approx(50).margin(6));
  CHECK(links[1 - bad].loss() == 0);
  CHECK(links[1 - bad].late_inputs() == 0);
  CHECK(links[bad].median_round_trip_ms().value() == Approx(210).margin(6));
  CHECK(links[bad].loss().value() == Approx(0.11).margin(0.04));
  CHECK(links[bad].late_inputs() > 20);
  CHECK(links[bad].late_inputs() ==
        static_cast<int>(bots.back().client().inbox().results[0].end.inputs_missed));

  std::stringstream rows;
  Export(recording, {.format = ExportRequest::Format::kJsonLines, .every = 60}).write(rows);
  int late = 0;
  int hits = 0;
  for (std::string line; std::getline(rows, line);) {
    const auto row = nlohmann::json::parse(line);
    late += row.value("late_inputs", 0);
    if (row.value("event", "") != "power_hit") continue;
    ++hits;
    CHECK(row.at("cause_name") == recording.options().entrants.at(row.at("cause")).name);
  }
  CHECK(late == links[bad].late_inputs());
  CHECK(hits > 0);
  const std::string page = html_report(recording);
  for (const char* part :
       {"class='hit ", "class='corner'", "Gap to the leader", "Late inputs a second"}) {
    CHECK_THAT(page, Catch::Contains(part));
  }
}

}  // namespace hookline::test
