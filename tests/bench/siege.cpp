#include "siege.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <thread>

#include "bot/bot.hpp"
#include "measured_server.hpp"
#include "transport/enet_transport.hpp"

namespace hookline::test {
namespace {

ClientOptions stranger(Address server, const std::shared_ptr<CourseCache>& courses) {
  ClientOptions options{.server = server, .courses = courses, .reconnect_time = 0};
  options.credentials.players.push_back({Identity::generate(), "Stranger"});
  options.credentials.check_server = [](const PublicKey& /*key*/) {};
  return options;
}

fb::JoinRoomT new_room(std::uint8_t laps, std::uint8_t cars) {
  fb::JoinRoomT request;
  request.name = text(unpredictable_number());
  request.opening = fb::Opening::Create;
  request.rules = std::make_unique<fb::RoomRulesT>();
  request.rules->laps = laps;
  request.rules->fill_to = cars;
  return request;
}

// It comes from loopback, which no fixed limit applies to, and takes a new key each time.
class Besieger {
 public:
  enum Tactic { kDeserts, kRestarts, kHolds, kPesters, kNeverLogsIn };

  Besieger(Tactic tactic, Address server, std::shared_ptr<CourseCache> courses)
      : tactic_(tactic), server_(server), courses_(std::move(courses)) {}

  void update(double now) {
    if (tactic_ == kNeverLogsIn) {
      if (now >= act_at_) bare_ = connect_with_enet(server_, kProtocolVersion);
      if (now >= act_at_) act_at_ = now + 0.3;
      bare_->poll([](const Transport::Event& /*event*/) {});
      return;
    }
    if (!client_ || client_->status() == Client::Status::kClosed ||
        (tactic_ == kDeserts && client_->race() != nullptr)) {
      ClientOptions options = stranger(server_, courses_);
      options.insight = Insight::kOwnCars;
      client_.emplace(options, now);
    }
    client_->update(now);
    client_->inbox() = {};
    if (client_->status() == Client::Status::kOnline && now >= act_at_) act(*client_, now);
    client_->flush();
  }

 private:
  void act(Client& client, double now) {
    act_at_ = now + 0.25;
    if (tactic_ == kPesters) {
      client.list_rooms();
      client.list_rooms();
    } else if (client.room() == nullptr || (tactic_ == kRestarts && client.race() != nullptr)) {
      client.leave_room();
      client.join(new_room(100, 64));
      act_at_ = now + 0.5;
    } else if (client.race() == nullptr || client.race()->is_over()) {
      client.set_ready(true);
      act_at_ = now + 3;
    }
  }

  Tactic tactic_;
  Address server_;
  std::shared_ptr<CourseCache> courses_;
  std::optional<Client> client_;
  std::unique_ptr<Transport> bare_;
  double act_at_ = 0;
};

void besiege(const std::stop_token& stop, Address server) {
  setpriority(PRIO_PROCESS, gettid(), 5);
  const auto courses = std::make_shared<CourseCache>(Catalog());
  std::list<Besieger> besiegers;
  for (const auto& [tactic, count] : {std::pair(Besieger::kDeserts, 60),
                                      {Besieger::kRestarts, 60},
                                      {Besieger::kHolds, 300},
                                      {Besieger::kPesters, 100},
                                      {Besieger::kNeverLogsIn, 200}}) {
    for (int each = 0; each < count; ++each) besiegers.emplace_back(tactic, server, courses);
  }
  while (!stop.stop_requested()) {
    for (Besieger& besieger : besiegers) besieger.update(seconds_now());
    sleep_for(0.02);
  }
}

// Apart from the files that hold one of these races' ids in their names.
double megabytes_in(const std::string& folder, const std::vector<std::string>& races) {
  std::uintmax_t bytes = 0;
  std::error_code gone;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
    const std::uintmax_t size = file.file_size(gone);
    const bool is_honest = std::ranges::any_of(races, [&](const std::string& race) {
      return file.path().stem().string().ends_with(race);
    });
    if (!gone && !is_honest) bytes += size;
  }
  return static_cast<double>(bytes) / 1e6;
}

}  // namespace

void bench_siege(double seconds) {
  const MeasuredServer server;
  const Address address = Address::parse("127.0.0.1:" + server.port());
  const std::jthread siege(besiege, address);
  const auto courses = std::make_shared<CourseCache>(Catalog());
  const double end = seconds_now() + seconds;
  sleep_for(20);

  std::vector<std::string> races;
  std::uint64_t on_time = 0;
  std::uint64_t late = 0;
  double longest_wait = 0;
  double most_megabytes = 0;
  while (seconds_now() < end) {
    const double came_at = seconds_now();
    Bot player(stranger(address, courses), Impairment{}, 1, came_at);
    player.link()->change_address(Address::resolve("127.0.0.2", 0));
    Client& client = player.client();
    client.join(new_room(1, 8));
    client.set_ready(true);
    bool has_started = false;
    for (double look_at = 0; client.inbox().results.empty(); wait_for({}, 0.002)) {
      player.update(seconds_now());
      if (!client.inbox().refusals.empty() || client.status() == Client::Status::kClosed ||
          (!has_started && seconds_now() > came_at + 60)) {
        throw std::runtime_error("the player could not race");
      }
      if (client.race() != nullptr && !std::exchange(has_started, true)) {
        longest_wait = std::max(longest_wait, seconds_now() - came_at);
        races.push_back(fmt::format("{:016x}", client.race()->start().race));
      }
      if (seconds_now() < look_at) continue;
      look_at = seconds_now() + 1;
      most_megabytes = std::max(most_megabytes, megabytes_in(server.scratch.path("data"), races));
    }
    on_time += client.inbox().results.front().end.inputs_on_time;
    late += client.inbox().results.front().end.inputs_missed;
  }
  MeasuredServer::Metrics metrics = server.metrics();
  fmt::print(
      "a siege of {:.0f} s: the other player ran {} races, each within {:.1f} s of connecting, "
      "with "
      "{} of {} inputs late\n"
      "  {:.0f} races were abandoned and {:.0f} cut short; {:.0f} rooms are open; at most {:.2f} "
      "MB "
      "were stored for anything but that player's races; the server is {:.0f}% busy, in {:.0f} "
      "MB\n",
      seconds, races.size(), longest_wait, late, late + on_time,
      metrics["hookline_races_total{ending=\"abandoned\"}"],
      metrics["hookline_races_total{ending=\"interrupted\"}"], metrics["hookline_rooms"],
      most_megabytes, 100 * metrics["hookline_busy_ratio"], resident_megabytes(*server.process));
}

}  // namespace hookline::test
