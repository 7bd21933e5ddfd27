#ifndef HOOKLINE_SERVER_SETTINGS_HPP
#define HOOKLINE_SERVER_SETTINGS_HPP

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "transport/address.hpp"

namespace hookline {

// configs/server.toml explains each.
struct Settings {
  std::string bind = "0.0.0.0";
  int port = kDefaultPort;
  std::string data = "hookline-data";
  std::vector<std::string> content;
  bool record = true;

  std::string track;
  std::string cup;
  std::string mode;
  int laps = 0;
  int min_players = 1;
  int max_players = 64;
  int fill_to = 0;
  std::string difficulty = "normal";
  std::string password;
  bool open_all_stages = false;
  int seed = 0;
  int races = 0;

  std::string sync = "deadline";
  int snapshot_rate = 20;
  int threads = 0;

  int max_rooms = 256;
  int max_connections = 2048;
  int max_per_address = 32;
  std::vector<std::string> banned;

  float start_delay = 1;
  float ready_time = 30;
  float load_time = 15;
  float rejoin_time = 60;
  float strict_timeout = 2;
  float login_time = 10;
  float idle_time = 900;

  // Where each setting was given: "file:line" or a flag.
  std::map<std::string, std::string, std::less<>> origins;

  // Runs `use`, and blames what it refuses on the place where `name` was set.
  template <class Use>
  auto blaming(std::string_view name, Use use) const {
    try {
      return use();
    } catch (const InputError& error) {
      const auto origin = origins.find(name);
      if (origin == origins.end()) throw;
      refuse(origin->second, ": ", error.what());
    }
  }
};

// One setting: a key in the file, and with dashes for underscores, a flag.
struct SettingSpec {
  std::string_view name;
  std::string_view help;
  std::variant<std::string Settings::*, int Settings::*, float Settings::*, bool Settings::*,
               std::vector<std::string> Settings::*>
      field;
  float low = 0;
  float high = 0;

  std::string flag() const;
};

std::span<const SettingSpec> setting_specs();

// Paths in the file count from its folder.
void read_settings(const std::filesystem::path& file, Settings& settings);
void set_from_flag(const SettingSpec& spec, const std::vector<std::string>& values,
                   Settings& settings);

}  // namespace hookline

#endif
