#include "bot/swarm.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "client/profile.hpp"
#include "client/server_address.hpp"
#include "output/exit_code.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

class Swarm {
 public:
  explicit Swarm(const SwarmArguments& arguments)
      : arguments_(arguments),
        profile_(arguments.keys.empty() ? Profile::usual_folder() : arguments.keys, "bot"),
        started_at_(seconds_now()) {
    set_server(common_, arguments.connect);
  }

  int run() {
    const Descriptor stop = stop_signal();
    bool is_interrupted = false;
    while (!is_interrupted) {
      if (members_.size() < arguments_.clients) add_member();
      tend_members();
      if (is_done()) break;
      show_standings();
      is_interrupted = pause(stop);
    }
    if (!is_interrupted) check_all_got_in();
    const bool agree = print_report(members_, arguments_.json);
    // One that was interrupted keeps its seats, as after a crash.
    for (SwarmMember& member : members_) {
      if (!is_interrupted) member.bot->client().leave_room();
    }
    return agree && !is_interrupted ? kExitSuccess : kExitFailure;
  }

 private:
  LocalPlayer player(std::size_t number) const {
    const Identity identity = profile_.player(number);
    if (arguments_.name.empty()) {
      return {identity, "Driver " + hex_of(std::span(identity.public_key()).first(3))};
    }
    return {identity, arguments_.clients * arguments_.seats == 1
                          ? arguments_.name
                          : text(arguments_.name, " ", number + 1)};
  }

  fb::JoinRoomT join_request(std::size_t client) const {
    fb::JoinRoomT request;
    request.name = arguments_.room;
    request.password = arguments_.password;
    request.spectate = arguments_.spectates;
    request.opening = fb::Opening::JoinOrCreate;
    request.rules = std::make_unique<fb::RoomRulesT>();
    request.rules->stage = arguments_.track;
    request.rules->mode = arguments_.mode;
    request.rules->cup = arguments_.cup;
    request.rules->laps = static_cast<std::uint8_t>(arguments_.laps);
    if (arguments_.rooms > 1) {
      request.name = text(arguments_.room.empty() ? "room" : arguments_.room, "-",
                          client % arguments_.rooms + 1);
      request.rules->min_players = 1;
    }
    return request;
  }

  // One at a time, which spreads the handshakes out.
  void add_member() {
    const std::size_t number = members_.size();
    ClientOptions options = common_;
    if (!arguments_.predicts) options.insight = Insight::kReported;
    if (is_lean_ && number > 0) options.insight = Insight::kOwnCars;
    for (std::size_t seat = 0; seat < arguments_.seats; ++seat) {
      options.credentials.players.push_back(player(number * arguments_.seats + seat));
    }
    options.credentials.check_server = [this](const PublicKey& key) {
      profile_.check_server(arguments_.connect, key);
    };
    if (arguments_.impairment != Impairment{}) options.connect_time *= 3;
    const auto impairment =
        arguments_.impairment == Impairment{} ? std::nullopt : std::optional(arguments_.impairment);
    Client& client =
        members_
            .emplace_back(SwarmMember{std::make_unique<Bot>(std::move(options), impairment,
                                                            unpredictable_number(), seconds_now())})
            .bot->client();
    arguments_.plays_quickly ? client.quick_play(arguments_.mode)
                             : client.join(join_request(number));
    if (arguments_.vehicle.empty() && arguments_.ability.empty()) return;
    for (std::size_t seat = 0; seat < arguments_.seats; ++seat) {
      client.choose(seat, arguments_.vehicle, arguments_.ability);
    }
  }

  // A lean client wakes only when it has a packet to send.
  void tend_members() {
    constexpr double kLongestNap = 0.05;
    const double now = seconds_now();
    due_at_.resize(members_.size());
    strict_sockets_.clear();
    for (std::size_t i = 0; i < members_.size(); ++i) {
      if (now < due_at_[i]) continue;
      tend(members_[i]);
      const Client& client = members_[i].bot->client();
      const RaceView* race = client.race();
      const bool is_racing = race != nullptr && race->has_begun() && !race->is_over();
      if (race != nullptr && race->start().strict) {
        strict_sockets_.push_back(client.socket());
      } else if (is_lean_ && members_[i].bot->link() == nullptr) {
        const double packet_at = is_racing ? race->next_packet_at() : 0;
        due_at_[i] = packet_at > now ? std::min(packet_at, now + kLongestNap) : now + kLongestNap;
      }
    }
  }

  void tend(SwarmMember& member) {
    member.bot->update(seconds_now());
    Client& client = member.bot->client();
    Inbox& inbox = client.inbox();
    inbox.race.events.clear();
    if (!inbox.refusals.empty()) {
      throw std::runtime_error("refused: " + printable(inbox.refusals.front().text));
    }
    for (; !inbox.results.empty(); inbox.results.pop_front()) {
      if (inbox.results.front().seats.empty() && !arguments_.spectates) continue;
      member.races.push_back(std::move(inbox.results.front().end));
      member.is_ready = false;
    }
    // The server may have lost the race that this client was ready for.
    if (std::exchange(member.reconnections, client.reconnections()) != client.reconnections() &&
        !client.welcome().resumed) {
      member.is_ready = false;
    }
    if (client.status() == Client::Status::kClosed && !is_satisfied(member)) {
      throw std::runtime_error(client.ending().words);
    }

    // Nobody gets ready until everybody is in, or a race could start without some.
    if (!all_have_joined_) {
      all_have_joined_ = members_.size() == arguments_.clients &&
                         std::ranges::all_of(members_, [](SwarmMember& other) {
                           return other.bot->client().room() != nullptr;
                         });
    }
    const bool is_seated = client.welcome().resumed && member.races.empty();
    if (all_have_joined_ && !member.is_ready && !is_seated && !arguments_.spectates &&
        !is_satisfied(member)) {
      client.set_ready(true);
      member.is_ready = true;
    }
  }

  bool is_satisfied(SwarmMember& member) const {
    const Client& client = member.bot->client();
    const bool has_stopped = client.status() == Client::Status::kClosed &&
                             client.ending().reason == fb::Reason::ServerStopped;
    return !member.races.empty() && (arguments_.seconds == 0 || has_stopped);
  }

  // A short run can end before a client would have given up by itself.
  void check_all_got_in() {
    const double now = seconds_now();
    for (SwarmMember& member : members_) {
      const Client::Status status = member.bot->client().status();
      const bool has_had_time = now - member.added_at > (now - started_at_) / 2;
      if (status == Client::Status::kReconnecting ||
          (status == Client::Status::kConnecting && has_had_time)) {
        throw std::runtime_error(text(printable(arguments_.connect), ": ",
                                      reason_text(member.bot->client().ending().reason)));
      }
    }
  }

  bool is_done() {
    return (arguments_.seconds > 0 && seconds_now() - started_at_ >= arguments_.seconds) ||
           (members_.size() == arguments_.clients &&
            std::ranges::all_of(members_,
                                [&](SwarmMember& member) { return is_satisfied(member); }));
  }

  void show_standings() {
    constexpr double kRealSecondsApart = 0.25;
    constexpr std::uint32_t kTicksApart = 3 * kTickRate;
    RaceView* race = members_.front().bot->client().race();
    if (arguments_.json || race == nullptr || race->is_over() ||
        race->latest().clock.tick <= race->setup().go_tick ||
        race->latest().clock.tick - shown_tick_ < kTicksApart ||
        seconds_now() - shown_at_ < kRealSecondsApart) {
      return;
    }
    shown_tick_ = race->latest().clock.tick;
    shown_at_ = seconds_now();
    print_standings(*race);
  }

  // Returns whether the program was told to stop.
  bool pause(const Descriptor& stop) {
    std::vector descriptors{stop.number()};
    descriptors.insert(descriptors.end(), strict_sockets_.begin(), strict_sockets_.end());
    return wait_for(descriptors,
                    arguments_.impairment == Impairment{} && !is_lean_ ? 0.004 : 0.001);
  }

  const SwarmArguments& arguments_;
  const bool is_lean_ = arguments_.is_lean.value_or(arguments_.clients > 300);
  Profile profile_;
  ClientOptions common_{.courses = std::make_shared<CourseCache>(Catalog())};
  std::vector<SwarmMember> members_;
  std::vector<double> due_at_;
  std::vector<int> strict_sockets_;
  bool all_have_joined_ = false;
  double started_at_;
  double shown_at_ = 0;
  std::uint32_t shown_tick_ = 0;
};

void allow_many_sockets() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

int run_swarm(const SwarmArguments& arguments) {
  if (arguments.rooms > arguments.clients) refuse("--rooms cannot be more than --clients");
  const std::size_t players = arguments.clients * arguments.seats;
  if (!arguments.name.empty() &&
      !visible_text(players == 1 ? arguments.name : text(arguments.name, " ", players),
                    kMaxNameLength)) {
    refuse("--name: ", reason_text(fb::Reason::BadName), ", counting the number that is added");
  }
  const bool sets_rules = !arguments.track.empty() || !arguments.mode.empty() ||
                          !arguments.cup.empty() || arguments.laps != 0;
  if (arguments.plays_quickly &&
      (!arguments.room.empty() || arguments.rooms > 1 || arguments.spectates ||
       !arguments.track.empty() || !arguments.cup.empty() || arguments.laps != 0)) {
    refuse("--quick-play finds a room by itself, and takes only --mode");
  }
  if (sets_rules && arguments.room.empty() && arguments.rooms == 1 && !arguments.plays_quickly) {
    refuse(
        "--track, --mode, --cup and --laps are for a room that the bot opens; name one with "
        "--room");
  }
  allow_many_sockets();
  return Swarm(arguments).run();
}

}  // namespace hookline
