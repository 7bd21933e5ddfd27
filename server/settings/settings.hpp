#ifndef HOOKLINE_SETTINGS_SETTINGS_HPP
#define HOOKLINE_SETTINGS_SETTINGS_HPP

#include <array>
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
  std::string name = "Hookline";
  std::string welcome;
  bool discoverable = true;
  std::string bind = "0.0.0.0";
  int port = kDefaultPort;
  std::string data = "hookline-data";
  std::vector<std::string> content;
  bool record = true;
  int recordings_budget = 0;
  bool resume = true;
  std::string database;

  bool http = true;
  std::string http_bind = "127.0.0.1";
  int http_port = -1;  // until it is given, the same number as `port`
  std::string web_bind = "::";
  int web_port = -1;  // none until it is given
  std::string web_url;
  std::vector<std::string> trusted_proxies;
  std::string admin_token;
  std::string log_format = "text";
  std::string log_level = "info";
  std::string advertise;
  std::string advertise_web;
  bool agones = false;
  std::string webhook;
  std::string webhook_secret;

  std::string track;
  std::string cup;
  std::string mode;
  int laps = 0;
  int min_players = 1;
  int max_players = 64;
  int fill_to = 0;
  std::string difficulty = "normal";
  std::string password;
  std::string owner;
  bool open_all_stages = false;
  int seed = 0;
  int races = 0;
  int quick_size = 8;

  std::string sync = "deadline";
  int snapshot_rate = 20;
  int threads = 0;

  int max_rooms = 256;
  int max_connections = 4000;
  int max_per_address = 0;
  std::vector<std::string> shared_addresses;
  std::vector<std::string> banned;
  bool allow_list = false;
  std::vector<std::string> allowed;

  float start_delay = 1;
  float ready_time = 30;
  float quick_wait = 10;
  float load_time = 15;
  float rejoin_time = 60;
  float pause_time = 300;
  float resume_time = 20;
  float resume_countdown = 3;
  float empty_time = 60;
  float strict_timeout = 2;
  float login_time = 10;
  float idle_time = 900;

  bool is_strict() const { return sync == "strict"; }
  bool is_in_fleet() const { return !advertise.empty(); }

  // Where each setting was given: "file:line", a variable or a flag.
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

// One setting: a key in the file, a variable in the environment, and a flag.
struct SettingSpec {
  std::string_view name;
  std::string_view help;
  std::variant<std::string Settings::*, int Settings::*, float Settings::*, bool Settings::*,
               std::vector<std::string> Settings::*>
      field;
  float low = 0;
  float high = 0;

  std::string flag() const;
  std::string variable() const;
};

std::span<const SettingSpec> setting_specs();

// Refuses values that are in range, but make no sense.
void check_settings(const Settings& settings);

// Those that a running server can change are taken from `fresh`. Returns the names of the others
// that differ.
std::vector<std::string> take_live_settings(const Settings& fresh, Settings& settings);
// Those that `hookline admin set` keeps in the database, where they beat all other sources.
inline constexpr std::array<std::string_view, 3> kSharedSettings{"name", "welcome", "allow_list"};
void set_shared(const std::string& name, const std::string& value, Settings& settings);

// Paths in the file count from its folder.
void read_settings(const std::filesystem::path& file, Settings& settings);
// Returns the names that look like settings, but are none.
std::vector<std::string> read_environment(char** environment, Settings& settings);
void set_from_flag(const SettingSpec& spec, const std::vector<std::string>& values,
                   Settings& settings);

}  // namespace hookline

#endif
