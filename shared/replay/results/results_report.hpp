#ifndef HOOKLINE_RESULTS_RESULTS_REPORT_HPP
#define HOOKLINE_RESULTS_RESULTS_REPORT_HPP

#include <vector>

#include "output/formats.hpp"
#include "sim/results.hpp"

namespace hookline {

// These three hold users' text as it is.
std::string result_time_text(const Result& result);
// To follow its name: its team, and whether its player left.
std::string result_remarks(const Result& result);
// Who has won, and by what; empty without teams.
std::string teams_text(const Outcome& outcome);

std::string results_table(const Outcome& outcome);
std::string cup_table(const std::vector<CupStanding>& standings);
Json outcome_json(const Outcome& outcome);
Json cup_json(const std::vector<CupStanding>& standings);

}  // namespace hookline

#endif
