#include "settings_flags.hpp"

#include <unistd.h>

#include <algorithm>

namespace hookline {

void GivenSettings::add_flags(Command command, const std::vector<std::string_view>& names) {
  command.option("--config", config_, "A file of settings, such as configs/server.toml");
  for (const SettingSpec& spec : setting_specs()) {
    if (!names.empty() && std::ranges::count(names, spec.name) == 0) continue;
    const auto take = [this, &spec](const std::string& value) {
      flags_[spec.name].push_back(value);
    };
    if (std::holds_alternative<bool Settings::*>(spec.field)) {
      command.toggle(
          spec.flag(), [take](bool is_on) { take(is_on ? "true" : "false"); },
          std::string(spec.help));
    } else {
      command.values(spec.flag(), take, std::string(spec.help))
          .shown_as(spec.high > 0 ? "N" : "TEXT");
    }
  }
}

Settings GivenSettings::read(std::vector<std::string>* strangers) const {
  constexpr const char* kConfigVariable = "HOOKLINE_CONFIG";
  Settings settings;
  const char* named = secure_getenv(kConfigVariable);
  const std::filesystem::path config = config_.empty() && named != nullptr ? named : config_;
  if (!config.empty()) read_settings(config, settings);
  std::vector unknown = read_environment(environ, settings);
  std::erase(unknown, kConfigVariable);
  if (strangers != nullptr) *strangers = unknown;
  for (const SettingSpec& spec : setting_specs()) {
    if (const auto given = flags_.find(spec.name); given != flags_.end()) {
      set_from_flag(spec, given->second, settings);
    }
  }
  return settings;
}

}  // namespace hookline
