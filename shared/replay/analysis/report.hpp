#ifndef HOOKLINE_ANALYSIS_REPORT_HPP
#define HOOKLINE_ANALYSIS_REPORT_HPP

#include "recording/recording.hpp"

namespace hookline {

// One HTML page that runs no script and loads nothing. It is made from the recorded poses and
// events, so any simulation version will do.
std::string html_report(const Recording& recording);

// Such as 2027-01-01T12:00:00Z.
std::string started_text(const Recording& recording);

}  // namespace hookline

#endif
