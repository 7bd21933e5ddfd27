#ifndef HOOKLINE_RESULTS_RESULTS_REPORT_HPP
#define HOOKLINE_RESULTS_RESULTS_REPORT_HPP

#include <vector>

#include "output/formats.hpp"
#include "sim/results.hpp"

namespace hookline {

std::string results_table(const Outcome& outcome);
std::string cup_table(const std::vector<CupStanding>& standings);
Json outcome_json(const Outcome& outcome);
Json cup_json(const std::vector<CupStanding>& standings);

}  // namespace hookline

#endif
