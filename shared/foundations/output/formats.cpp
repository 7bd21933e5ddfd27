#include "output/formats.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <ctime>
#include <nlohmann/json.hpp>

namespace hookline {

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string time_text(double seconds) {
  const double rounded = std::round(seconds * 1000) / 1000;
  return fmt::format("{:.0f}:{:06.3f}", std::floor(rounded / 60), std::fmod(rounded, 60));
}

std::string stars_text(int stars) {
  return fmt::format("{:★<{}}{:☆<{}}", "", stars, "", 5 - stars);
}

std::string utc_text(std::int64_t seconds, const char* format) {
  const std::time_t time = seconds;
  std::tm parts{};
  std::array<char, 64> words{};
  if (gmtime_r(&time, &parts) == nullptr) return "an impossible date";
  return {words.data(), std::strftime(words.data(), words.size(), format, &parts)};
}

std::string json_string(std::string_view words) {
  return Json(words).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void print_json(const Json& json) { fmt::print("{}", json_line(json)); }

}  // namespace hookline
