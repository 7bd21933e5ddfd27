#ifndef HOOKLINE_REPORT_RESULTS_REPORT_HPP
#define HOOKLINE_REPORT_RESULTS_REPORT_HPP

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "sim/results.hpp"

namespace hookline {

using Json = nlohmann::ordered_json;

std::string hash_text(std::uint64_t hash);
// Such as 1:02.345.
std::string time_text(double seconds);
std::string stars_text(int stars);

std::string results_table(const Outcome& outcome);
std::string cup_table(const std::vector<CupStanding>& standings);
Json outcome_json(const Outcome& outcome);
Json cup_json(const std::vector<CupStanding>& standings);
// With its newline. Text that is not UTF-8 is mended.
std::string json_line(const Json& json);
// On one line of standard output.
void print_json(const Json& json);

}  // namespace hookline

#endif
