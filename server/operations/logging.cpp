#include "operations/logging.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <nlohmann/json.hpp>

namespace hookline {
namespace {

class JsonMessage : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& message, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    using nlohmann::json;
    line.append(json(std::string(message.payload.data(), message.payload.size()))
                    .dump(-1, ' ', false, json::error_handler_t::replace));
  }
  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<JsonMessage>();
  }
};

}  // namespace

spdlog::logger make_logger(const Settings& settings) {
  constexpr std::array<std::string_view, 4> kLevels{"debug", "info", "warning", "error"};
  constexpr std::array<std::string_view, 2> kFormats{"text", "json"};
  const auto check = [&](std::string_view name, const std::string& given, const auto& choices) {
    settings.blaming(name, [&] {
      if (std::ranges::count(choices, given) == 0) {
        refuse(name, " cannot be ", in_quotes(given), "; the choices are: ", names_of(choices));
      }
    });
  };
  check("log_level", settings.log_level, kLevels);
  check("log_format", settings.log_format, kFormats);
  spdlog::logger log("hookline", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  log.set_level(spdlog::level::from_str(settings.log_level));
  if (settings.log_format == "json") {
    auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
    formatter->add_flag<JsonMessage>('*').set_pattern(
        R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})");
    log.set_formatter(std::move(formatter));
  } else {
    log.set_pattern("%Y-%m-%d %H:%M:%S.%e %l %v");
  }
  return log;
}

}  // namespace hookline
