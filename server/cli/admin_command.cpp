#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "operations/admin_client.hpp"
#include "output/exit_code.hpp"
#include "output/formats.hpp"
#include "settings_flags.hpp"

namespace hookline {
namespace {

struct AdminArguments {
  std::string path;
  bool is_order = false;
  GivenSettings settings;
  std::string connect;
  std::map<std::string, std::string> fields;
  std::vector<std::string> words;
  bool json = false;
};

void print_reply(const Json& reply) {
  for (const auto& entry : reply.items()) {
    const Json& value = entry.value();
    if (value.is_array()) {
      fmt::print("{}\n",
                 value.empty() ? text("No ", entry.key(), ".") : table_text(table_from(value)));
    } else if (value.is_string()) {
      fmt::print("{}\n", printable(value.get<std::string>()));
    } else if (value.is_object()) {
      print_reply(value);
    }
  }
}

int admin_command(const AdminArguments& arguments) {
  const Settings settings = arguments.settings.read();
  const AdminClient server(settings, arguments.connect);
  std::string words;
  for (const std::string& word : arguments.words)
    words += text(&word == arguments.words.data() ? "" : " ", word);
  Json body = arguments.fields;
  body["text"] = words;
  const Json reply =
      arguments.is_order ? server.post(arguments.path, body) : server.get(arguments.path);
  if (arguments.json) {
    print_json(reply);
  } else {
    print_reply(reply);
  }
  return reply.value("status", "ok") == "ok" ? kExitSuccess : kExitFailure;
}

}  // namespace

void add_admin_commands(Command hookline) {
  Command admin = hookline.subcommand("admin", "Look into a running server, or give it orders");
  using Extras = void (*)(Command, AdminArguments&);
  const auto add = [&](const std::string& name, bool is_order, const char* help,
                       Extras extras = nullptr) {
    Command command = admin.subcommand(name, help);
    AdminArguments& arguments = command.runs(admin_command);
    arguments.path = name == "health" ? "/healthz" : text("/admin/", name);
    arguments.is_order = is_order;
    if (extras != nullptr) extras(command, arguments);
    command
        .option("--connect", arguments.connect,
                "The server's HTTP address (default: from the data folder)")
        .shown_as("HOST:PORT");
    arguments.settings.add_flags(command, {"data", "admin_token"});
    add_json_flag(command, arguments.json);
  };
  constexpr Extras kWho = [](Command command, AdminArguments& arguments) {
    command.option("WHO", arguments.fields["who"], "A player's name or key, or an address")
        .required();
  };
  constexpr Extras kRule = [](Command command, AdminArguments& arguments) {
    kWho(command, arguments);
    command.option("--for", arguments.fields["for"],
                   "How long it holds, such as 30m, 2h or 7d (default: for good)");
    command.option("--reason", arguments.fields["reason"], "A note for the list");
  };
  constexpr Extras kRoom = [](Command command, AdminArguments& arguments) {
    command.option("ROOM", arguments.fields["room"], "The room's name").required();
  };
  constexpr Extras kResult = [](Command command, AdminArguments& arguments) {
    command.option("RACE", arguments.fields["race"], "The race's id, or its recording's name")
        .required();
    command.option("WHO", arguments.fields["who"],
                   "A player's name or key (default: all of its players)");
  };
  constexpr Extras kSetting = [](Command command, AdminArguments& arguments) {
    command.option("SETTING", arguments.fields["setting"], names_of(kSharedSettings)).required();
  };
  add("health", false, "Exit with 1 unless all is well; needs no token");
  add("rooms", false, "List the rooms and the players");
  add("servers", false, "List the servers of the fleet");
  add("say", true, "Say something in every room", [](Command command, AdminArguments& arguments) {
    command.option("WORDS", arguments.words, "What to say").required();
  });
  add("kick", true, "Disconnect a player, who loses any seat", kWho);
  add("ban", true, "Ban a key or an address, on all servers that share the database", kRule);
  add("unban", true, "Lift a ban", kWho);
  add("bans", false, "List the bans");
  add("mute", true, "Keep a player from chatting", kRule);
  add("unmute", true, "Lift a mute", kWho);
  add("mutes", false, "List the mutes");
  add("allow", true, "Put a player on the allow-list", kRule);
  add("disallow", true, "Take a player off it", kWho);
  add("allowed", false, "List the players on it");
  add("end", true, "End a room's race, unrated", kRoom);
  add("close", true, "End a room's race, and send everyone out", kRoom);
  add("void", true, "Strike a result, with what it did to ratings and records", kResult);
  add("void-record", true, "Strike only the best laps and stars of a race", kResult);
  add("end-season", true, "Keep the leaderboards under a name, and start new ones",
      [](Command command, AdminArguments& arguments) {
        command.option("NAME", arguments.words, "The name of the season that ends").required();
      });
  add("set", true, "Change a setting, on all servers that share the database",
      [](Command command, AdminArguments& arguments) {
        kSetting(command, arguments);
        command.option("VALUE", arguments.words, "Its value").required();
      });
  add("unset", true, "Go back to each server's own value of such a setting", kSetting);
  add("reload", true, "Read the settings and the content again");
  add("drain", true, "Take no new players, move or finish the running races, and exit");
}

}  // namespace hookline
