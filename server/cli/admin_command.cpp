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
  std::string who;
  std::string reason;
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
  for (const std::string& word : arguments.words) words += text(word, " ");
  const Json reply =
      arguments.is_order
          ? server.post(arguments.path,
                        {{"who", arguments.who}, {"reason", arguments.reason}, {"text", words}})
          : server.get(arguments.path);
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
    command.option("WHO", arguments.who, "A player's name or key, or an address").required();
  };
  add("health", false, "Exit with 1 unless all is well; needs no token");
  add("rooms", false, "List the rooms and the players");
  add("kick", true, "Disconnect a player, who loses any seat", kWho);
  add("ban", true, "Ban a key or an address, on all servers that share the database",
      [](Command command, AdminArguments& arguments) {
        kWho(command, arguments);
        command.option("--reason", arguments.reason, "A note for the list of bans");
      });
  add("unban", true, "Lift a ban", kWho);
  add("bans", false, "List the bans");
  add("say", true, "Say something in every room", [](Command command, AdminArguments& arguments) {
    command.option("WORDS", arguments.words, "What to say").required();
  });
  add("drain", true, "Take no new players, finish the running races, and exit");
}

}  // namespace hookline
