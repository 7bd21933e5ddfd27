#ifndef HOOKLINE_CLI_SETTINGS_FLAGS_HPP
#define HOOKLINE_CLI_SETTINGS_FLAGS_HPP

#include "cli/command.hpp"
#include "settings/settings.hpp"

namespace hookline {

// The settings that a command was given: by the file, then the environment, then its flags.
class GivenSettings {
 public:
  // Adds --config, and a flag for each setting named, or for all.
  void add_flags(Command command, const std::vector<std::string_view>& names = {});
  // `strangers` gets the variables that look like settings, but are none.
  Settings read(std::vector<std::string>* strangers = nullptr) const;

 private:
  std::filesystem::path config_;
  std::map<std::string_view, std::vector<std::string>> flags_;
};

}  // namespace hookline

#endif
