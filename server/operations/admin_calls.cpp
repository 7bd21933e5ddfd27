#include "operations/admin_calls.hpp"

#include <nlohmann/json.hpp>

#include "base/number.hpp"
#include "lobby/moderation.hpp"
#include "operations/live_tables.hpp"
#include "persistence/fleet/listings.hpp"
#include "persistence/sql/corrections.hpp"
#include "system/clock.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

// Such as "90s", "30m", "2h" or "7d"; 0 for none.
long long seconds_in(const std::string& duration) {
  constexpr std::string_view kUnits = "smhdw";
  constexpr std::array kSeconds{1, 60, 3600, 86'400, 604'800};
  if (duration.empty()) return 0;
  const std::size_t unit = kUnits.find(duration.back());
  if (unit == std::string_view::npos)
    refuse(in_quotes(duration), " must be a number and one of s, m, h, d and w, such as 30m");
  return parse_number("the duration", duration.substr(0, duration.size() - 1), 1LL, 100'000LL) *
         kSeconds.at(unit);
}

class Admin {
 public:
  Admin(Server& server, PublicPages& pages) : server_(server), pages_(pages) {}

  // A question that is answered too late must not need this object any more.
  template <class Question>
  auto ask(Question question) const {
    return server_.mailbox().ask([&server = server_, question] { return question(server); });
  }

  // One who is connected here comes before all who have been anywhere.
  std::string target_named(const std::string& who) const {
    if (const std::optional here =
            ask([=](Server& server) { return server.moderation().target_named(who); }))
      return *here;
    const std::vector recent =
        ask([=](Server& server) { return server.moderation().recent_keys(who); });
    std::set keys(recent.begin(), recent.end());
    pages_.use([&](Database& database) {
      for (std::string& key :
           keys_of_visitors(database, visible_text(who, 2 * kMaxNameLength).value_or("")))
        keys.insert(std::move(key));
    });
    if (keys.empty())
      refuse("no connected player has the name or key ", in_quotes(who),
             ", nor has one who has left");
    if (keys.size() > 1)
      refuse(in_quotes(who), " could be several players; give one of the keys ", names_of(keys));
    return *keys.begin();
  }

  // Gives `done` if the database takes the change in good time, and otherwise a warning.
  std::string change(const RuleKey& key, const std::optional<std::string>& note, long long seconds,
                     const std::string& done) const {
    ask([=](Server& server) {
      return note ? server.moderation().impose(key, *note, seconds) : server.moderation().lift(key),
             true;
    });
    for (const double deadline = seconds_now() + 1.5; seconds_now() < deadline;
         wait_for({}, 0.01)) {
      if (ask([=](Server& server) { return server.moderation().is_stored(key); })) return done;
    }
    return text("the database has not taken the change for ", key.target,
                "; until it does, it holds on this server alone");
  }

  std::string stop_room(const std::string& given, bool closes) const {
    const std::string name = visible_text(given, kMaxNameLength).value_or("");
    if (ask([=](Server& server) {
          return server.moderation().stop_room(name, closes, server.time());
        })) {
      return closes ? "the room is closed" : "the race is ended, unrated";
    }
    std::optional<Whereabouts> room;
    if (server_.fleet().is_on())
      pages_.use(
          [&](Database& database) { room = find_room(database, server_.in_fleet(), name, false); });
    if (!room) refuse("there is no room named ", in_quotes(given));
    if (!closes && room->race == 0) refuse("the room ", in_quotes(room->room), " is not racing");
    pass_on(closes ? Moderation::kClose : Moderation::kEnd, room->room);
    return "the order is passed on to the room's server";
  }

  bool pass_on(const std::string& kind, const std::string& subject) const {
    return ask([=](Server& server) {
      return server.fleet().pass_on(kind, subject), server.fleet().is_in_touch();
    });
  }

  std::string reload() const {
    const std::vector left = server_.reload();
    return text("reloaded",
                pass_on(Server::kReload, "") ? " here, and the other servers are told to" : "",
                left.empty() ? "" : text("; these need a restart: ", names_of(left)));
  }

  std::string correct(const std::function<std::string(Database&)>& work) const {
    std::string done;
    pages_.use([&](Database& database) { done = work(database); });
    return done;
  }

 private:
  Server& server_;
  PublicPages& pages_;
};

Table servers_table(Database& database) {
  Table table{{"address", "state", "players", "web", "fleet"}};
  for (const FleetServer& server : fleet_servers(database, database.now())) {
    if (server.has_left) continue;
    const char* state = server.is_open ? "open" : "full or draining";
    table.rows.push_back({server.place.address, server.is_alive() ? state : "silent",
                          server.players, server.place.web, server.fleet});
  }
  return table;
}

struct RuleCommands {
  const char* kind;
  const char* impose;
  const char* lift;
  const char* list;
  const char* imposed;
};

}  // namespace

std::map<std::string, AdminCall> admin_calls(Server& server, PublicPages& pages) {
  const Admin admin(server, pages);
  std::map<std::string, AdminCall> calls;
  const auto order = [&](const std::string& name,
                         const std::function<std::string(const Json&)>& act) {
    calls["POST /admin/" + name] = [act](const Json& body) -> Json {
      return {{"done", act(body)}};
    };
  };
  const auto list = [&](const std::string& name, const std::function<Table(Database&)>& read) {
    calls["GET /admin/" + name] = [&pages, name, read](const Json& /*body*/) -> Json {
      return {{name, table_json(pages.read(read))}};
    };
  };

  calls["GET /admin/rooms"] = [&pages](const Json& /*body*/) {
    return live_json(pages.overview(), true);
  };
  list("servers", servers_table);
  for (const RuleCommands& rule : {RuleCommands{kBan, "ban", "unban", "bans", "banned "},
                                   {kMute, "mute", "unmute", "mutes", "muted "},
                                   {kAllow, "allow", "disallow", "allowed", "allowed "}}) {
    list(rule.list, [rule](Database& database) { return rules_table(database, rule.kind); });
    order(rule.impose, [=](const Json& body) {
      const long long seconds = seconds_in(body.value("for", ""));
      const std::string target = admin.target_named(body.at("who"));
      return admin.change({rule.kind, target}, body.value("reason", ""), seconds,
                          rule.imposed + target);
    });
    order(rule.lift, [=](const Json& body) {
      return admin.change(
          {rule.kind, admin.target_named(body.at("who"))}, std::nullopt, 0,
          rule.kind == kAllow ? "taken off the list" : text("the ", rule.kind, " is lifted"));
    });
  }
  order("set", [=](const Json& body) {
    return admin.change({kSetting, body.at("setting")}, body.at("text").get<std::string>(), 0,
                        "set");
  });
  order("unset", [=](const Json& body) {
    return admin.change({kSetting, body.at("setting")}, std::nullopt, 0, "back to the settings");
  });
  order("kick", [=](const Json& body) {
    const std::string target = admin.target_named(body.at("who"));
    const bool was_here = admin.ask([=](Server& own) { return own.moderation().kick(target); });
    return text(was_here ? "kicked " : "the other servers are told to kick ", target);
  });
  order("say", [=](const Json& body) {
    return admin.ask([=](Server& own) {
      return own.moderation().say(body.at("text")), text("said in every room");
    });
  });
  order("end", [=](const Json& body) { return admin.stop_room(body.at("room"), false); });
  order("close", [=](const Json& body) { return admin.stop_room(body.at("room"), true); });
  order("reload", [=](const Json& /*body*/) { return admin.reload(); });
  order("void", [=](const Json& body) {
    return admin.correct([&](Database& database) {
      return void_result(database, body.at("race"), body.value("who", ""));
    });
  });
  order("void-record", [=](const Json& body) {
    return admin.correct([&](Database& database) {
      return void_record(database, body.at("race"), body.value("who", ""));
    });
  });
  order("end-season", [=](const Json& body) {
    return admin.correct([&](Database& database) { return end_season(database, body.at("text")); });
  });
  order("drain", [=](const Json& /*body*/) {
    return admin.ask([](Server& own) {
      return own.drain(), text("draining; ", own.status().races_running, " race(s) to go");
    });
  });
  return calls;
}

}  // namespace hookline
