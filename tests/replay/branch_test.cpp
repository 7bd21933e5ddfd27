#include <nlohmann/json.hpp>

#include "analysis/branch.hpp"
#include "analysis/diff.hpp"
#include "oval_race.hpp"
#include "recording/verify.hpp"

namespace hookline::test {
namespace {

using nlohmann::json;

struct Branching : OvalRace {
  BranchOutcomes what_if(std::uint32_t tick, const std::string& changes,
                         const std::string& keep = "") const {
    return branch(Recording(file), {tick, {TomlTable::parse(changes, "changes.toml")}, keep});
  }
};

}  // namespace

TEST_CASE_METHOD(Branching, "a branch without changes is the same race, from any tick") {
  const Outcome outcome = Recording(file).outcome().value();
  for (const std::uint32_t tick : {0U, 600U, 1234U, outcome.ticks}) {
    const BranchOutcomes outcomes = what_if(tick, "", scratch.path("same.hlr"));
    CHECK((outcomes.original == outcome && outcomes.branch == outcome && !outcomes.parting_tick));
    CHECK(diff(Recording(file), Recording(scratch.path("same.hlr"))).is_empty());
  }
}

TEST_CASE_METHOD(Branching,
                 "a branch with other tuning is a recording, which verifies and branches again") {
  const std::uint32_t tick = GENERATE(0U, 600U, 777U);
  const std::string kept = scratch.path("slow.hlr");
  const BranchOutcomes slow = what_if(tick, "vehicle.scout.top_speed = 15", kept);
  CHECK(result_of(slow.branch, 0).time_s > result_of(slow.original, 0).time_s + 10);
  CHECK(slow.blind_seats == std::vector<std::size_t>{1});
  CHECK(what_if(tick, "vehicle.scout.top_speed = 15").branch == slow.branch);

  const Recording recording(kept);
  CHECK(verify(recording).mismatch.empty());
  const RaceDiff found = diff(Recording(file), recording);
  CHECK((found.tick == slow.parting_tick && found.tick >= tick &&
         found.tick <= std::max(tick, setup->go_tick) + 2 * kTickRate));
  CHECK(found.setup.at(0).tick.value_or(0) == tick);

  CHECK(branch(recording, {300}).branch == slow.branch);
  const WhatIf undone{
      tick, {TomlTable::parse("vehicle.scout.top_speed = 33", "")}, scratch.path("undone.hlr")};
  branch(recording, undone);
  CHECK(verify(Recording(undone.record)).mismatch.empty());
  CHECK(Recording(undone.record).outcome() == slow.original);
}

TEST_CASE_METHOD(Branching,
                 "a branch with other inputs changes only the controls and ticks that it names") {
  const std::string kept = scratch.path("braked.hlr");
  const json outcomes =
      json::parse(replay({"branch", file, "--at", "500", "--autopilot", "=1+1", "--input",
                          "seat=0, from=510, to=809, throttle=-1, buttons=['drift']", "--record",
                          kept, "--json"})
                      .out);
  CHECK(outcomes["parting_tick"] == 500);
  CHECK(outcomes["blind_seats"].empty());
  CHECK(outcomes["branch"]["results"][3]["seat"] == 0);
  const Recording recording(kept);
  const auto input = [&](std::uint32_t tick, std::size_t seat) {
    return recording.block_at(tick).inputs_at(tick)[seat];
  };
  CHECK(
      (input(509, 0) == kAutopilot && input(810, 0) == kAutopilot && input(499, 1) != kAutopilot));
  CHECK((input(510, 0).throttle == -127 && input(809, 0).buttons == Input::kDrift));
}

TEST_CASE_METHOD(Branching, "a branch refuses what it cannot do, by name") {
  CHECK_THROWS_WITH(what_if(9, "vehicle.scout.top_sped = 1"),
                    Contains("changes.toml:1") && Contains("top_sped"));
  CHECK_THROWS_WITH(what_if(9, "race.countdown = 1"),
                    Contains("the countdown can change only from tick 0"));
  CHECK_THROWS_WITH(what_if(9, "mode.race.mechanics = []"), Contains("whether there are items"));
  CHECK_THROWS_WITH(what_if(9, "[[input]]\nseat = 0\nfrom = 8\nsteer = 1"),
                    Contains(":3: \"from\" must be"));
  CHECK_THROWS_WITH(what_if(9, "[[input]]\ncar = 'Z'\nsteer = 1"),
                    Contains(":2: there is no car \"Z\""));
  CHECK_THROWS_WITH(what_if(9, "[[input]]\nseat = 0"), Contains("needs either `autopilot = true`"));
  CHECK_THROWS_WITH(what_if(99'999, ""), Contains("before tick 99999"));
  CHECK_THROWS_WITH(what_if(9, "", file), Contains("cannot replace the recording"));
  CHECK_THROWS_WITH(branch(Recording(record_glitch(250)), {}), Contains("does not verify"));
}

}  // namespace hookline::test
