// The functions of hookline.h. Each checks its arguments, and lets no exception out.

#include <cstdio>
#include <cstring>

#include "c_api/pilots.hpp"
#include "c_api/views.hpp"
#include "client/coach.hpp"
#include "client/gaps.hpp"
#include "client/local_network.hpp"
#include "client/profile.hpp"
#include "client/server_address.hpp"

using namespace hookline;

struct HooklineClient {
  // Without allocating, which could throw again.
  void note(const char* words) { std::snprintf(error.data(), error.size(), "%s", words); }

  std::array<char, 1024> error{};
  std::uint32_t flags = 0;
  std::optional<Profile> profile;
  std::vector<PublicKey> players;
  std::optional<Client> client;  // empty if it never began, or broke
  double now = 0;                // of the last update, so that all of a frame has one time

  RaceStart start;  // that the next two are for
  Pilots pilots;
  const HooklineRace* race = nullptr;
  const HooklineRules* rules = nullptr;
  std::optional<Outcome> outcome;  // the last that was taken
  std::array<std::uint32_t, kMaxLocalPlayers> colours{};
  std::array<Coach, kMaxLocalPlayers> coaches;
  Gaps gaps;
  std::optional<LocalNetwork> local_network;

  struct {
    Store room_detail, offer_detail, boards, ghost, servers, hint, gaps, connection, offers, rooms,
        room, chat, refusal, race, scene, event, outcome, rules, world, verdict;
  } stores;
};

namespace {

static_assert(HOOKLINE_CLOSED == static_cast<int>(Client::Status::kClosed));
static_assert(HOOKLINE_JOIN_OR_CREATE == static_cast<int>(fb::Opening::MAX));

// With these, no request can pass the server's limit for a packet, which would end the connection.
constexpr std::size_t kMaxNameBytes = 256;
constexpr std::size_t kMaxChatBytes = 1024;
constexpr std::size_t kMaxPathBytes = 4096;

std::string text_from(const char* given, const char* what, std::size_t most = kMaxNameBytes) {
  if (given == nullptr) return {};
  if (strnlen(given, most + 1) > most) refuse(what, " is longer than ", most, " bytes");
  return given;
}

std::uint8_t number_from(std::int32_t given, const char* what, std::size_t most = UINT8_MAX) {
  if (given < 0 || static_cast<std::size_t>(given) > most) {
    refuse(what, " must be from 0 to ", most, ", not ", given);
  }
  return static_cast<std::uint8_t>(given);
}

std::size_t player_from(std::int32_t given, const HooklineClient& self) {
  return number_from(given, "the player", self.players.size() - 1);
}

fb::JoinRoomT request_from(const HooklineJoin& given) {
  fb::JoinRoomT request;
  request.name = text_from(given.room, "the room's name");
  request.password = text_from(given.password, "the password");
  request.spectate = given.is_spectator != 0;
  request.opening =
      static_cast<fb::Opening>(number_from(given.opening, "opening", HOOKLINE_JOIN_OR_CREATE));
  request.rules = std::make_unique<fb::RoomRulesT>();
  fb::RoomRulesT& rules = *request.rules;
  rules.mode = text_from(given.mode, "the mode");
  rules.stage = text_from(given.stage, "the stage");
  rules.cup = text_from(given.cup, "the cup");
  rules.difficulty = text_from(given.difficulty, "the difficulty");
  rules.laps = number_from(given.laps, "laps");
  rules.min_players = number_from(given.min_players, "min_players");
  if (given.fill_to != 0) rules.fill_to = number_from(given.fill_to, "fill_to");
  return request;
}

void begin(HooklineClient& self, const HooklineOptions& given) {
  constexpr std::uint32_t kKnownFlags = 2 * HOOKLINE_UNPACED - 1;
  if ((given.flags & ~kKnownFlags) != 0) refuse("unknown flags ", given.flags & ~kKnownFlags);
  self.flags = given.flags;
  const std::string server = text_from(given.server, "the server's address");
  if (server.empty()) refuse("the server's address is missing");
  ClientOptions options{.insight = (given.flags & HOOKLINE_NO_PREDICTION) == 0
                                       ? Insight::kPredicted
                                       : Insight::kReported};
  set_server(options, server);

  const std::filesystem::path folder = text_from(given.keys_folder, "keys_folder", kMaxPathBytes);
  const Profile& profile =
      self.profile.emplace(folder.empty() ? Profile::usual_folder() : folder, "player");
  for (std::size_t player = 0; player < kMaxLocalPlayers; ++player) {
    std::string name = text_from(given.names[player], "a player's name");
    if (name.empty()) continue;
    if (player != self.players.size()) refuse("names[", self.players.size(), "] is missing");
    options.credentials.players.push_back({profile.player(player), std::move(name)});
    self.players.push_back(options.credentials.players.back().identity.public_key());
  }
  options.credentials.check_server = [&profile, server](const PublicKey& key) {
    profile.check_server(server, key);
  };
  self.client.emplace(std::move(options), self.now = seconds_now());
}

// Returns whether `work` ran to its end.
template <class Work>
bool attempt(HooklineClient& self, Work work) noexcept {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    self.note(error.what());
  } catch (...) {
    self.note("an unknown failure");
  }
  return false;
}

std::int32_t status_of(const HooklineClient* self) {
  if (self == nullptr || !self->client) return HOOKLINE_CLOSED;
  return static_cast<std::int32_t>(self->client->status());
}

// Runs `work(client)` unless it is closed, in which case the error already says why.
template <class Work>
std::int32_t act(HooklineClient* self, Work work) {
  if (status_of(self) == HOOKLINE_CLOSED) return -1;
  const bool is_done = attempt(*self, [&] {
    work(*self->client);
    self->client->flush();
  });
  return is_done ? 0 : -1;
}

Client& online(Client& client) {
  if (client.status() != Client::Status::kOnline) refuse("the client is not online");
  return client;
}

// Returns the pointer that `look(client)` does. A closed client still has its last results.
template <class Look>
auto show(HooklineClient* self, Look look) {
  decltype(look(*self->client)) view = nullptr;
  if (self != nullptr && self->client) attempt(*self, [&] { view = look(*self->client); });
  return view;
}

template <class... Sources>
auto fresh_view(Store& store, const Sources&... sources) {
  return store.keep(view_of(sources..., store.emptied()));
}

template <class Item>
auto take_next(std::deque<Item>& items, Store& store) -> decltype(fresh_view(store, items[0])) {
  if (items.empty()) return nullptr;
  const auto* view = fresh_view(store, items.front());
  items.pop_front();
  return view;
}

// A reconnection starts the same race again, and changes nothing here.
void follow_race(HooklineClient& self) {
  const RaceView* race = self.client->race();
  if (race == nullptr) return;
  if (race->start().race == self.start.race && race->start().seats == self.start.seats) return;
  self.start = race->start();
  self.pilots = {};
  self.gaps = {};
  self.race = nullptr;
  self.rules = nullptr;
  self.client->inbox().race.events.clear();  // their cars are an earlier race's
}

const RaceState& scene_of(const HooklineClient& self, RaceView& race) {
  return (self.flags & HOOKLINE_EXACT_RIVALS) != 0 ? race.scene(self.now)
                                                   : race.level_scene(self.now);
}

template <class View>
const View* or_else(const View* view, const View& fallback) {
  return view != nullptr ? view : &fallback;
}

}  // namespace

int32_t hookline_abi_version() { return HOOKLINE_ABI_VERSION; }

HooklineClient* hookline_connect(const HooklineOptions* options) {
  auto* self = new (std::nothrow) HooklineClient;
  if (self == nullptr) return nullptr;
  attempt(*self, [&] { begin(*self, options != nullptr ? *options : HooklineOptions{}); });
  return self;
}

void hookline_close(HooklineClient* client) { delete client; }

const char* hookline_error(const HooklineClient* client) {
  return client != nullptr ? client->error.data() : "the client is NULL";
}

int32_t hookline_update(HooklineClient* self) {
  if (status_of(self) == HOOKLINE_CLOSED) return HOOKLINE_CLOSED;
  const std::int32_t result = act(self, [&](Client& client) {
    client.update(self->now = seconds_now());
    follow_race(*self);
    if (status_of(self) >= HOOKLINE_RECONNECTING) self->note(client.ending().words.c_str());
  });
  if (result != 0) self->client.reset();
  return status_of(self);
}

int32_t hookline_wait(HooklineClient* self, double seconds) {
  return act(self, [&](const Client& client) {
    constexpr double kLongest = 1;  // so that updates still answer the server's pings
    if (!(seconds >= 0)) refuse("cannot wait for ", seconds, " seconds");
    wait_for(std::array{client.socket()}, std::min(seconds, kLongest));
  });
}

const HooklineConnection* hookline_connection(HooklineClient* self) {
  static constexpr HooklineConnection kNever{.status = HOOKLINE_CLOSED, .reason = -1};
  const auto look = [&](const Client& client) {
    const bool has_ended = status_of(self) >= HOOKLINE_RECONNECTING;
    return self->stores.connection.emptied().keep(HooklineConnection{
        .status = status_of(self),
        .reason = has_ended ? static_cast<std::int32_t>(client.ending().reason) : -1,
        .round_trip_s = client.round_trip(),
        .bytes_sent = client.traffic().bytes_sent,
        .bytes_received = client.traffic().bytes_received,
        .reconnections = client.reconnections()});
  };
  return or_else(show(self, look), kNever);
}

int32_t hookline_join(HooklineClient* self, const HooklineJoin* request) {
  return act(self, [&](Client& client) {
    client.join(request_from(request != nullptr ? *request : HooklineJoin{}));
  });
}

int32_t hookline_quick_play(HooklineClient* self, const char* mode, int32_t with_room) {
  return act(self, [&](Client& client) {
    client.quick_play(text_from(mode, "the mode"), with_room != 0);
  });
}

int32_t hookline_choose(HooklineClient* self, int32_t player, const char* vehicle,
                        const char* ability) {
  return act(self, [&](Client& client) {
    const std::size_t index = player_from(player, *self);
    client.choose(index, text_from(vehicle, "the vehicle"), text_from(ability, "the ability"),
                  self->colours.at(index));
  });
}

int32_t hookline_set_colour(HooklineClient* self, int32_t player, uint32_t colour) {
  return act(self,
             [&](Client& /*client*/) { self->colours.at(player_from(player, *self)) = colour; });
}

int32_t hookline_order(HooklineClient* self, int32_t order, const char* key) {
  static_assert(HOOKLINE_ORDER_RESTART == static_cast<int>(fb::OrderKind::Restart));
  return act(self, [&](Client& client) {
    if (order < HOOKLINE_ORDER_START || order > HOOKLINE_ORDER_RESTART)
      refuse("there is no order ", order);
    const PublicKey identity = key_from_hex(text_from(key, "the key")).value_or(PublicKey{});
    online(client).order(static_cast<fb::OrderKind>(order), {identity.begin(), identity.end()});
  });
}

int32_t hookline_set_rules(HooklineClient* self, const HooklineJoin* rules, int32_t opens_stages) {
  return act(self, [&](Client& client) {
    const fb::JoinRoomT request = request_from(rules != nullptr ? *rules : HooklineJoin{});
    request.rules->open_stages = opens_stages != 0;
    online(client).set_rules(*request.rules);
  });
}

int32_t hookline_request_boards(HooklineClient* self, const char* mode, const char* stage) {
  return act(self, [&](Client& client) {
    online(client).read_boards(text_from(mode, "the mode"), text_from(stage, "the stage"));
  });
}

int32_t hookline_request_ghost(HooklineClient* self, int32_t player, const char* mode,
                               const char* stage) {
  return act(self, [&](Client& client) {
    online(client).fetch_ghost(player_from(player, *self), text_from(mode, "the mode"),
                               text_from(stage, "the stage"));
  });
}

const HooklineRoomDetail* hookline_room_detail(HooklineClient* self) {
  return show(self, [&](const Client& client) -> const HooklineRoomDetail* {
    if (client.room() == nullptr) return nullptr;
    Store& store = self->stores.room_detail.emptied();
    return store.keep(detail_view(*client.room(), client.starts_in(self->now), store));
  });
}

const HooklineOfferDetail* hookline_offer_detail(HooklineClient* self) {
  return show(self, [&](const Client& client) {
    Store& store = self->stores.offer_detail.emptied();
    return store.keep(detail_view(client.welcome(), store));
  });
}

const HooklineBoards* hookline_next_boards(HooklineClient* self) {
  return show(
      self, [&](Client& client) { return take_next(client.inbox().boards, self->stores.boards); });
}

const HooklineGhost* hookline_next_ghost(HooklineClient* self) {
  return show(self,
              [&](Client& client) { return take_next(client.inbox().ghosts, self->stores.ghost); });
}

const HooklineServers* hookline_local_servers(HooklineClient* self, const char* broadcast) {
  const HooklineServers* view = nullptr;
  if (self == nullptr) return view;
  attempt(*self, [&] {
    const std::string address = text_from(broadcast, "the address");
    if (!self->local_network) self->local_network.emplace(address);
    const std::vector<LocalNetwork::Server>& found = self->local_network->look(seconds_now());
    Store& store = self->stores.servers.emptied();
    const auto server_view = [&](const LocalNetwork::Server& server) {
      return HooklineServer{store.text(server.name), store.text(server.address), server.players};
    };
    view = store.keep(HooklineServers{store.list(found, server_view), count_of(found)});
  });
  return view;
}

const HooklineHint* hookline_hint(HooklineClient* self, int32_t player) {
  return show(self, [&](const Client& client) -> const HooklineHint* {
    const std::size_t index = player_from(player, *self);
    const RaceView* race = client.race();
    if (race == nullptr || index >= race->start().seats.size() ||
        race->start().seats[index] == kNoCar)
      return nullptr;
    const std::optional hint =
        self->coaches.at(index).advise(race->setup(), race->present(), race->start().seats[index]);
    if (!hint) return nullptr;
    Store& store = self->stores.hint.emptied();
    return store.keep(HooklineHint{store.text(kLessons.at(hint->lesson).name),
                                   store.text(hint->words), truth(hint->is_urgent)});
  });
}

const double* hookline_gaps(HooklineClient* self) {
  return show(self, [&](const Client& client) -> const double* {
    const RaceView* race = client.race();
    if (race == nullptr) return nullptr;
    self->gaps.note(race->latest());
    return self->stores.gaps.emptied().array(race->setup().seat_count(), [&](std::size_t seat) {
      return self->gaps.behind_leader(race->latest(), seat);
    });
  });
}

int32_t hookline_set_ready(HooklineClient* self, int32_t is_ready) {
  return act(self, [&](Client& client) { client.set_ready(is_ready != 0); });
}

int32_t hookline_vote(HooklineClient* self, int32_t player, const char* stage) {
  return act(self, [&](Client& client) {
    online(client).vote(player_from(player, *self), text_from(stage, "the stage"));
  });
}

int32_t hookline_say(HooklineClient* self, int32_t player, const char* text) {
  return act(self, [&](Client& client) {
    online(client).say(player_from(player, *self), text_from(text, "the line", kMaxChatBytes));
  });
}

int32_t hookline_request_rooms(HooklineClient* self) {
  return act(self, [](Client& client) { online(client).list_rooms(); });
}

int32_t hookline_leave(HooklineClient* self) {
  return act(self, [](Client& client) { client.leave_room(); });
}

const HooklineOffers* hookline_offers(HooklineClient* self) {
  static constexpr HooklineOffers kNoOffers{};
  const auto look = [&](const Client& client) {
    return fresh_view(self->stores.offers, client.welcome());
  };
  return or_else(show(self, look), kNoOffers);
}

const HooklineRooms* hookline_rooms(HooklineClient* self) {
  static constexpr HooklineRooms kNoRooms{};
  const auto look = [&](const Client& client) {
    return fresh_view(self->stores.rooms, client.rooms());
  };
  return or_else(show(self, look), kNoRooms);
}

const HooklineRoom* hookline_room(HooklineClient* self) {
  return show(self, [&](const Client& client) {
    const fb::RoomStateT* room = client.room();
    return room != nullptr ? fresh_view(self->stores.room, *room, self->players) : nullptr;
  });
}

const HooklineChat* hookline_next_chat(HooklineClient* self) {
  return show(self,
              [&](Client& client) { return take_next(client.inbox().chat, self->stores.chat); });
}

const HooklineRefusal* hookline_next_refusal(HooklineClient* self) {
  return show(self, [&](Client& client) {
    return take_next(client.inbox().refusals, self->stores.refusal);
  });
}

const HooklineRace* hookline_race(HooklineClient* self) {
  return show(self, [&](const Client& client) -> const HooklineRace* {
    if (client.race() == nullptr) return nullptr;
    if (self->race == nullptr) self->race = fresh_view(self->stores.race, *client.race());
    return self->race;
  });
}

int32_t hookline_drive(HooklineClient* self, const HooklineInput* inputs, int32_t count) {
  std::int32_t ticks = 0;
  const std::int32_t result = act(self, [&](const Client& client) {
    if (inputs == nullptr || count != count_of(self->players)) {
      refuse("give one input for each of the ", self->players.size(), " local players");
    }
    const std::span controls(inputs, self->players.size());
    Pilots::check(controls);
    if (client.race() == nullptr) return;
    const bool is_paced = (self->flags & HOOKLINE_UNPACED) == 0;
    ticks = self->pilots.fly(*client.race(), controls, self->now, is_paced);
  });
  return result == 0 ? ticks : result;
}

const HooklineScene* hookline_scene(HooklineClient* self) {
  return show(self, [&](const Client& client) -> const HooklineScene* {
    RaceView* race = client.race();
    if (race == nullptr) return nullptr;
    return fresh_view(self->stores.scene, *race, scene_of(*self, *race), self->now);
  });
}

const HooklineRules* hookline_rules(HooklineClient* self) {
  return show(self, [&](const Client& client) -> const HooklineRules* {
    if (client.race() == nullptr) return nullptr;
    Store& store = self->stores.rules;
    if (self->rules == nullptr)
      self->rules = store.keep(rules_view(*client.race(), store.emptied()));
    return self->rules;
  });
}

const HooklineWorld* hookline_world(HooklineClient* self) {
  return show(self, [&](const Client& client) -> const HooklineWorld* {
    RaceView* race = client.race();
    if (race == nullptr) return nullptr;
    Store& store = self->stores.world;
    return store.keep(world_view(*race, scene_of(*self, *race), self->now, store.emptied()));
  });
}

const HooklineVerdict* hookline_verdict(HooklineClient* self) {
  return show(self, [&](const Client& /*client*/) -> const HooklineVerdict* {
    Store& store = self->stores.verdict;
    return self->outcome ? store.keep(verdict_view(*self->outcome, store.emptied())) : nullptr;
  });
}

const HooklineEvent* hookline_next_event(HooklineClient* self) {
  return show(self, [&](Client& client) {
    return client.race() != nullptr ? take_next(client.inbox().race.events, self->stores.event)
                                    : nullptr;
  });
}

const HooklineOutcome* hookline_next_outcome(HooklineClient* self) {
  return show(self, [&](Client& client) {
    std::deque<RaceResult>& results = client.inbox().results;
    if (!results.empty()) self->outcome = results.front().end.outcome;
    return take_next(results, self->stores.outcome);
  });
}
