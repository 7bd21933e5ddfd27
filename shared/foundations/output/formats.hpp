#ifndef HOOKLINE_OUTPUT_FORMATS_HPP
#define HOOKLINE_OUTPUT_FORMATS_HPP

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace hookline {

using Json = nlohmann::ordered_json;

std::string hash_text(std::uint64_t hash);
// Such as 1:02.345.
std::string time_text(double seconds);
std::string stars_text(int stars);
// Of seconds since 1970, in a format of strftime's.
std::string utc_text(std::int64_t seconds, const char* format = "%FT%TZ");

// In quotes. Text that is not UTF-8 is mended, here and below.
std::string json_string(std::string_view words);
// With its newline.
std::string json_line(const Json& json);
// On one line of standard output.
void print_json(const Json& json);

}  // namespace hookline

#endif
