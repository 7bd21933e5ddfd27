#include "server/settings.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "content/toml_table.hpp"
#include "sim/setup.hpp"

namespace hookline {
namespace {

constexpr float kDay = 86'400;

constexpr auto kSpecs = std::to_array<SettingSpec>({
    {"bind", "The address to listen on", &Settings::bind},
    {"port", "The UDP port; 0 takes a free one", &Settings::port, 0, 65535},
    {"data", "The folder for the server's key and recordings", &Settings::data},
    {"content", "A folder of your own vehicles, items and stages", &Settings::content},
    {"record", "Record every race", &Settings::record},
    {"track", "Always this stage or file, instead of a vote", &Settings::track},
    {"cup", "Race this cup, instead of a vote", &Settings::cup},
    {"mode", "The mode (default: the track's first, or race)", &Settings::mode},
    {"laps", "The number of laps; 0 takes the mode's", &Settings::laps, 0, kMaxLaps},
    {"min_players", "Ready players needed for a race", &Settings::min_players, 1, kMaxSeats},
    {"max_players", "Players in a room", &Settings::max_players, 1, kMaxSeats},
    {"fill_to", "Bots fill the grid up to this many cars", &Settings::fill_to, 0, kMaxSeats},
    {"difficulty", "The bots': easy, normal or hard", &Settings::difficulty},
    {"password", "The password of the server's own room", &Settings::password},
    {"open_all_stages", "No stage needs unlocking", &Settings::open_all_stages},
    {"seed", "Makes each room's races repeatable; 0 draws fresh seeds", &Settings::seed, 0, 2e9F},
    {"races", "Exit after this many races; 0 never", &Settings::races, 0, 2e9F},
    {"sync", "deadline never waits for inputs, and strict does", &Settings::sync},
    {"snapshot_rate", "Snapshots a second; it must divide 60", &Settings::snapshot_rate, 5,
     kTickRate},
    {"threads", "Threads that step rooms; 0 takes one per core", &Settings::threads, 0, 256},
    {"max_rooms", "Rooms in all", &Settings::max_rooms, 1, 400},
    {"max_connections", "Connections in all", &Settings::max_connections, 1, 4000},
    {"max_per_address", "Connections from one address, other than loopback",
     &Settings::max_per_address, 1, 120},
    {"banned", "A player's public key, or an address", &Settings::banned},
    {"start_delay", "Seconds from all being ready to the start", &Settings::start_delay, 0, kDay},
    {"ready_time", "Seconds until a race starts without those who are not ready",
     &Settings::ready_time, 0, kDay},
    {"load_time", "Seconds that a race waits for clients to load", &Settings::load_time, 0, kDay},
    {"rejoin_time", "Seconds that a race goes on with no player connected", &Settings::rejoin_time,
     0, kDay},
    {"strict_timeout", "Seconds that a strict tick waits for an input", &Settings::strict_timeout,
     0.01F, kDay},
    {"login_time", "Seconds allowed for logging in", &Settings::login_time, 0.1F, 600},
    {"idle_time", "Seconds without a message until a client is dropped", &Settings::idle_time, 0.1F,
     kDay},
});

template <class Value>
std::optional<Value> read_value(const TomlTable& file, const SettingSpec& spec) {
  if constexpr (std::is_same_v<Value, std::string>) {
    return file.string(spec.name);
  } else if constexpr (std::is_same_v<Value, int>) {
    return file.integer(spec.name, static_cast<int>(spec.low), static_cast<int>(spec.high));
  } else if constexpr (std::is_same_v<Value, float>) {
    return file.number(spec.name, spec.low, spec.high);
  } else if constexpr (std::is_same_v<Value, bool>) {
    return file.flag(spec.name);
  } else {
    return file.strings(spec.name);
  }
}

template <class Value>
Value parse_value(const SettingSpec& spec, const std::vector<std::string>& values) {
  const std::string& last = values.back();
  if constexpr (std::is_same_v<Value, std::string>) {
    return last;
  } else if constexpr (std::is_same_v<Value, bool>) {
    return last == "true";
  } else if constexpr (std::is_arithmetic_v<Value>) {
    Value value{};
    const auto [end, error] = std::from_chars(last.data(), last.data() + last.size(), value);
    if (error != std::errc{} || end != last.data() + last.size() ||
        !(value >= static_cast<Value>(spec.low) && value <= static_cast<Value>(spec.high))) {
      refuse(spec.flag(), " must be a ", std::is_integral_v<Value> ? "whole " : "", "number from ",
             static_cast<Value>(spec.low), " to ", static_cast<Value>(spec.high), ", not ",
             in_quotes(last));
    }
    return value;
  } else {
    return values;
  }
}

}  // namespace

std::string SettingSpec::flag() const {
  std::string dashed = text("--", name);
  std::ranges::replace(dashed, '_', '-');
  return dashed;
}

std::span<const SettingSpec> setting_specs() { return kSpecs; }

void read_settings(const std::filesystem::path& file, Settings& settings) {
  const TomlTable table = TomlTable::read(file);
  for (const SettingSpec& spec : kSpecs) {
    const auto read = [&]<class Value>(Value Settings::*field) {
      if (auto value = read_value<Value>(table, spec)) {
        settings.*field = std::move(*value);
        settings.origins[std::string(spec.name)] = table.where(spec.name);
      }
    };
    std::visit(read, spec.field);
  }
  table.refuse_unknown_keys();

  const auto from_folder = [&](std::string& path) { path = (file.parent_path() / path).string(); };
  if (settings.origins.contains("data")) from_folder(settings.data);
  if (std::filesystem::path(settings.track).has_extension()) from_folder(settings.track);
  std::ranges::for_each(settings.content, from_folder);
}

void set_from_flag(const SettingSpec& spec, const std::vector<std::string>& values,
                   Settings& settings) {
  std::visit([&]<class Value>(
                 Value Settings::*field) { settings.*field = parse_value<Value>(spec, values); },
             spec.field);
  settings.origins[std::string(spec.name)] = spec.flag();
}

}  // namespace hookline
