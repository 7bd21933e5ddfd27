#include "settings/settings.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "base/number.hpp"
#include "sim/setup.hpp"
#include "toml/toml_table.hpp"

namespace hookline {
namespace {

constexpr float kDay = 86'400;
constexpr std::string_view kVariablePrefix = "HOOKLINE_";

constexpr auto kSpecs = std::to_array<SettingSpec>({
    {"name", "The server's name, as players see it", &Settings::name},
    {"welcome", "What players are told when they arrive", &Settings::welcome},
    {"discoverable", "Appear in the list of servers on the local network", &Settings::discoverable},
    {"bind", "The address to listen on", &Settings::bind},
    {"port", "The UDP port; 0 takes a free one", &Settings::port, 0, 65535},
    {"data", "The folder for the server's key, database and recordings", &Settings::data},
    {"content", "A folder of your own vehicles, items and stages", &Settings::content},
    {"record", "Record every race", &Settings::record},
    {"recordings_budget", "MB above which old recordings are removed; 0 keeps all",
     &Settings::recordings_budget, 0, 2e9F},
    {"resume", "Go on with unfinished races after a restart", &Settings::resume},
    {"database", "A PostgreSQL URL or an SQLite file (default: hookline.db in the data folder)",
     &Settings::database},
    {"http", "Serve health, metrics, the API and the page", &Settings::http},
    {"http_bind", "The address for HTTP", &Settings::http_bind},
    {"http_port", "The TCP port for HTTP (default: the number of the UDP port)",
     &Settings::http_port, 0, 65535},
    {"web_bind", "The address for the public pages and the game for browsers", &Settings::web_bind},
    {"web_port", "The TCP port for those (default: none; the usual one is 27680)",
     &Settings::web_port, 0, 65535},
    {"web_url", "Where players find them, for invitations", &Settings::web_url},
    {"trusted_proxies", "The address of a reverse proxy, whose X-Forwarded-For is believed",
     &Settings::trusted_proxies},
    {"admin_token", "The secret for `hookline admin` (default: admin.token in the data folder)",
     &Settings::admin_token},
    {"log_format", "text or json", &Settings::log_format},
    {"log_level", "debug, info, warning or error", &Settings::log_level},
    {"advertise", "Join a fleet, in which players reach this server at HOST:PORT",
     &Settings::advertise},
    {"advertise_web", "Where browsers reach it (default: the same host, at the web port)",
     &Settings::advertise_web},
    {"agones", "Report to the Agones sidecar, and drain on SIGTERM", &Settings::agones},
    {"webhook", "A URL to post each result to", &Settings::webhook},
    {"webhook_secret", "The secret that signs those posts", &Settings::webhook_secret},
    {"track", "Always this stage or file, instead of a vote", &Settings::track},
    {"cup", "Race this cup, instead of a vote", &Settings::cup},
    {"mode", "The mode (default: the track's first, or race)", &Settings::mode},
    {"laps", "The number of laps; 0 takes the mode's", &Settings::laps, 0, kMaxLaps},
    {"min_players", "Ready players needed for a race", &Settings::min_players, 1, kMaxSeats},
    {"max_players", "Players in a room", &Settings::max_players, 1, kMaxSeats},
    {"fill_to", "Bots fill the grid up to this many cars", &Settings::fill_to, 0, kMaxSeats},
    {"difficulty", "The bots': easy, normal or hard", &Settings::difficulty},
    {"password", "The password of the server's own room", &Settings::password},
    {"owner", "The public key of the player who owns that room", &Settings::owner},
    {"open_all_stages", "No stage needs unlocking", &Settings::open_all_stages},
    {"seed", "Makes each room's races repeatable; 0 draws fresh seeds", &Settings::seed, 0, 2e9F},
    {"races", "Exit after this many races; 0 never", &Settings::races, 0, 2e9F},
    {"quick_size", "Cars in a race of quick play", &Settings::quick_size, 1, kMaxSeats},
    {"sync", "deadline never waits for inputs, and strict does", &Settings::sync},
    {"snapshot_rate", "Snapshots a second; it must divide 60", &Settings::snapshot_rate, 5,
     kTickRate},
    {"threads", "Threads that step rooms; 0 takes one per core", &Settings::threads, 0, 256},
    {"max_rooms", "Rooms in all", &Settings::max_rooms, 1, 400},
    {"max_connections", "Connections in all", &Settings::max_connections, 1, 4000},
    {"max_per_address", "Connections from one address; 0 allows a public one 32, and others any",
     &Settings::max_per_address, 0, 4000},
    {"shared_addresses", "The address of a proxy that players come through",
     &Settings::shared_addresses},
    {"banned", "A player's public key, or an address", &Settings::banned},
    {"allow_list", "Let in only the players who are allowed", &Settings::allow_list},
    {"allowed", "The public key of such a player", &Settings::allowed},
    {"start_delay", "Seconds from all being ready to the start", &Settings::start_delay, 0, kDay},
    {"ready_time", "Seconds until a race starts without those who are not ready",
     &Settings::ready_time, 0, kDay},
    {"quick_wait", "Seconds until quick play fills a race with bots", &Settings::quick_wait, 0,
     600},
    {"load_time", "Seconds that a race waits for clients to load", &Settings::load_time, 0, kDay},
    {"rejoin_time", "Seconds that a race waits with no player connected", &Settings::rejoin_time, 0,
     kDay},
    {"pause_time", "Seconds in all for which players can pause a race", &Settings::pause_time, 0,
     kDay},
    {"resume_time", "Seconds that a resumed race waits for all of its players",
     &Settings::resume_time, 0, kDay},
    {"resume_countdown", "Seconds from their return until it goes on", &Settings::resume_countdown,
     0, 60},
    {"empty_time", "Seconds without players until an allocated Agones server shuts down",
     &Settings::empty_time, 0, kDay},
    {"strict_timeout", "Seconds that a strict tick waits for an input", &Settings::strict_timeout,
     0.01F, kDay},
    {"login_time", "Seconds allowed for logging in", &Settings::login_time, 0.1F, 600},
    {"idle_time", "Seconds without a message until a client is dropped", &Settings::idle_time, 0.1F,
     kDay},
});

// Sockets, files and threads are made from these when a server starts.
constexpr auto kFixed = std::to_array<std::string_view>({"discoverable",
                                                         "bind",
                                                         "port",
                                                         "data",
                                                         "record",
                                                         "resume",
                                                         "database",
                                                         "http",
                                                         "http_bind",
                                                         "http_port",
                                                         "web_bind",
                                                         "web_port",
                                                         "trusted_proxies",
                                                         "admin_token",
                                                         "log_format",
                                                         "log_level",
                                                         "advertise",
                                                         "advertise_web",
                                                         "agones",
                                                         "sync",
                                                         "snapshot_rate",
                                                         "threads",
                                                         "max_connections",
                                                         "max_per_address",
                                                         "shared_addresses"});

void check_fleet(const Settings& settings) {
  settings.blaming("advertise", [&] {
    if (!settings.is_in_fleet()) return;
    const std::string host = settings.advertise.substr(0, settings.advertise.find(':'));
    if (host.empty() || host == "0.0.0.0" || !std::ranges::all_of(host, [](unsigned char letter) {
          return std::isalnum(letter) != 0 || letter == '.' || letter == '-';
        })) {
      refuse(in_quotes(settings.advertise),
             " must be the HOST or HOST:PORT at which players reach this server");
    }
    if (host != settings.advertise)
      parse_number("its port", settings.advertise.substr(host.size() + 1), 1, 65535);
    if (!settings.record || !settings.resume)
      refuse("a fleet needs record and resume, as a race moves by its recording");
  });
  for (const auto& setting :
       {std::pair{"advertise_web", settings.advertise_web}, {"webhook", settings.webhook}}) {
    settings.blaming(setting.first, [&] {
      const std::string& url = setting.second;
      if (!url.empty() && !url.starts_with("http://") && !url.starts_with("https://")) {
        refuse(setting.first, " must begin with http:// or https://");
      }
    });
  }
}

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

std::string upper_case(std::string words) {
  for (char& letter : words) {
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  return words;
}

bool parse_switch(const std::string& origin, const std::string& given) {
  constexpr std::array<std::string_view, 8> kWords{"FALSE", "TRUE", "0",   "1",
                                                   "NO",    "YES",  "OFF", "ON"};
  const auto index = std::ranges::find(kWords, upper_case(given)) - kWords.begin();
  if (index == std::ssize(kWords)) refuse(origin, " must be true or false, not ", in_quotes(given));
  return index % 2 == 1;
}

void set_from_text(const SettingSpec& spec, const std::string& origin,
                   const std::vector<std::string>& values, Settings& settings) {
  const auto set = [&]<class Value>(Value Settings::*field) {
    if constexpr (std::is_same_v<Value, std::string>) {
      settings.*field = values.back();
    } else if constexpr (std::is_same_v<Value, bool>) {
      settings.*field = parse_switch(origin, values.back());
    } else if constexpr (std::is_arithmetic_v<Value>) {
      settings.*field = parse_number(origin, values.back(), static_cast<Value>(spec.low),
                                     static_cast<Value>(spec.high));
    } else {
      settings.*field = values;
    }
  };
  std::visit(set, spec.field);
  settings.origins[std::string(spec.name)] = origin;
}

std::vector<std::string> split_at_commas(const std::string& list) {
  std::vector<std::string> items;
  std::istringstream stream(list);
  for (std::string item; std::getline(stream >> std::ws, item, ',');) {
    if (!item.empty()) items.push_back(item.substr(0, item.find_last_not_of(' ') + 1));
  }
  return items;
}

}  // namespace

std::string SettingSpec::flag() const {
  std::string dashed = text("--", name);
  std::ranges::replace(dashed, '_', '-');
  return dashed;
}

std::string SettingSpec::variable() const { return upper_case(text(kVariablePrefix, name)); }

std::span<const SettingSpec> setting_specs() { return kSpecs; }

void check_settings(const Settings& settings) {
  settings.blaming("name", [&] {
    constexpr std::size_t kLongest = 64;
    if (settings.name.empty() || settings.name.size() > kLongest)
      refuse("a name has 1 to ", kLongest, " bytes");
  });
  settings.blaming("welcome", [&] {
    constexpr std::size_t kLongest = 500;
    if (settings.welcome.size() > kLongest) refuse("a welcome has at most ", kLongest, " bytes");
  });
  check_fleet(settings);
  settings.blaming("webhook", [&] {
    if (!settings.webhook.empty() && settings.webhook_secret.empty()) {
      refuse("a webhook needs a webhook_secret, by which its receiver knows this server");
    }
  });
  settings.blaming("sync", [&] {
    if (settings.sync != "deadline" && !settings.is_strict()) {
      refuse("sync must be deadline or strict, not ", in_quotes(settings.sync));
    }
  });
  settings.blaming("snapshot_rate", [&] {
    if (kTickRate % settings.snapshot_rate != 0) {
      refuse("the snapshot rate must divide ", kTickRate, ", and ", settings.snapshot_rate,
             " does not");
    }
  });
}

std::vector<std::string> take_live_settings(const Settings& fresh, Settings& settings) {
  std::vector<std::string> left;
  for (const SettingSpec& spec : kSpecs) {
    const auto take = [&](auto field) {
      if (settings.*field == fresh.*field) return;
      if (std::ranges::count(kFixed, spec.name) != 0) return void(left.emplace_back(spec.name));
      settings.*field = fresh.*field;
    };
    std::visit(take, spec.field);
  }
  return left;
}

void set_shared(const std::string& name, const std::string& value, Settings& settings) {
  if (std::ranges::count(kSharedSettings, name) == 0) {
    refuse(in_quotes(name),
           " cannot be set this way; the choices are: ", names_of(kSharedSettings));
  }
  set_from_text(*std::ranges::find(kSpecs, name, &SettingSpec::name), name, {value}, settings);
}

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
  if (!settings.database.empty() && settings.database.find("://") == std::string::npos) {
    from_folder(settings.database);
  }
  if (std::filesystem::path(settings.track).has_extension()) from_folder(settings.track);
  std::ranges::for_each(settings.content, from_folder);
}

std::vector<std::string> read_environment(char** environment, Settings& settings) {
  std::vector<std::string> strangers;
  for (; *environment != nullptr; ++environment) {
    const std::string entry = *environment;
    const std::string name = entry.substr(0, entry.find('='));
    // An empty variable is what Compose passes on for one that is not set.
    if (!name.starts_with(kVariablePrefix) || entry.size() <= name.size() + 1) continue;
    const std::string value = entry.substr(name.size() + 1);
    const auto* spec = std::ranges::find(kSpecs, name, &SettingSpec::variable);
    if (spec == kSpecs.end()) {
      strangers.push_back(name);
    } else {
      const bool is_list =
          std::holds_alternative<std::vector<std::string> Settings::*>(spec->field);
      set_from_text(*spec, name, is_list ? split_at_commas(value) : std::vector{value}, settings);
    }
  }
  return strangers;
}

void set_from_flag(const SettingSpec& spec, const std::vector<std::string>& values,
                   Settings& settings) {
  set_from_text(spec, spec.flag(), values, settings);
}

}  // namespace hookline
