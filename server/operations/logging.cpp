#include "operations/logging.hpp"

#include <spdlog/pattern_formatter.h>

#include "output/formats.hpp"

namespace hookline {
namespace {

class JsonMessage : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& message, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    line.append(json_string({message.payload.data(), message.payload.size()}));
  }
  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<JsonMessage>();
  }
};

class LogLines {
 public:
  LogLines(bool as_json, OutputQueue& output)
      : formatter_(as_json ? spdlog::pattern_time_type::utc : spdlog::pattern_time_type::local),
        output_(output) {
    formatter_.add_flag<JsonMessage>('*').set_pattern(
        as_json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})"
                : "%Y-%m-%d %H:%M:%S.%e %l %v");
  }

  void write(spdlog::level::level_enum level, const std::string& words) {
    const std::lock_guard lock(mutex_);
    if (const std::size_t dropped = output_.take_dropped()) {
      write_line(spdlog::level::warn, text(dropped, " line(s) of the log could not be written"));
    }
    write_line(level, words);
  }

 private:
  void write_line(spdlog::level::level_enum level, const std::string& words) {
    spdlog::memory_buf_t line;
    formatter_.format({"hookline", level, words}, line);
    output_.write({line.data(), line.size()});
  }

  std::mutex mutex_;
  spdlog::pattern_formatter formatter_;
  OutputQueue& output_;
};

}  // namespace

Log make_log(const Settings& settings, OutputQueue& output) {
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
  return Log([lines = std::make_shared<LogLines>(settings.log_format == "json", output),
              least = spdlog::level::from_str(settings.log_level)](Log::Level level,
                                                                   const std::string& words) {
    const auto own = static_cast<spdlog::level::level_enum>(SPDLOG_LEVEL_DEBUG + level);
    if (own >= least) lines->write(own, words);
  });
}

}  // namespace hookline
