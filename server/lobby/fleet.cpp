// The part of Fleet that keeps in touch with the database, and answers questions from it.

#include "lobby/fleet.hpp"

#include <algorithm>
#include <chrono>

namespace hookline {
namespace {

// Past this, an exchange counts as failed, though it may yet end.
constexpr double kLongestExchange = 3;

ServerAddress place_of(const Settings& settings, std::uint16_t port) {
  const std::string host = settings.advertise.substr(0, settings.advertise.find(':'));
  ServerAddress place{host == settings.advertise ? text(host, ":", port) : settings.advertise};
  if (settings.web_port > 0) place.web = text("ws://", host, ":", settings.web_port);
  if (!settings.advertise_web.empty()) place.web = text("ws", settings.advertise_web.substr(4));
  if (place.web.ends_with('/')) place.web.pop_back();
  return place;
}

}  // namespace

Fleet::Fleet(const Settings& settings, Sessions& sessions, RoomDirectory& rooms,
             RaceLifecycle& races, FleetStore& store, const Log& log)
    : settings_(settings),
      sessions_(sessions),
      rooms_(rooms),
      races_(races),
      store_(store),
      log_(log) {
  store.on_arrival([this](MovedRoom moved) { take_in(std::move(moved)); });
}

void Fleet::join(const PublicKey& key, std::uint16_t port, OrderListener on_order) {
  if (!is_on()) return;
  self_ = {.id = hash_text(unpredictable_number()),
           .fleet = text(hex_of(key).substr(0, 16), "-", kSimulationVersion),
           .place = place_of(settings_, port)};
  on_order_ = std::move(on_order);
  // Whoever comes before the first exchange waits for it.
  is_in_touch_ = true;
}

const FleetServer* Fleet::open_server() const {
  const FleetServer* best = nullptr;
  for (const FleetServer& server : others_) {
    if (server.is_open && (best == nullptr || server.players < best->players)) best = &server;
  }
  return is_in_touch_ ? best : nullptr;
}

void Fleet::search(Search search, std::function<bool()> is_here,
                   std::function<void(const std::optional<Finding>&)> answer) {
  if (!is_in_touch_) return answer(std::nullopt);
  search.id = ++last_query_;
  queries_[last_query_] = {std::move(search), std::move(is_here), std::move(answer),
                           now_ + 3 * kLeaseSeconds};
}

void Fleet::list_rooms(std::function<void(std::span<const RoomListing>)> answer) {
  if (!is_in_touch_) return answer({});
  if (now_ - listed_rooms_at_ < 1) return answer(others_rooms_);
  list_answers_.push_back(std::move(answer));
}

void Fleet::pass_on(const std::string& kind, const std::string& subject) {
  if (is_in_touch_) own_orders_.push_back({hash_text(unpredictable_number()), kind, subject});
}

bool Fleet::is_settled() const {
  return !is_in_touch_ ||
         (!store_.is_busy() && !store_.has_news() && has_said_goodbye_ == self_.has_left);
}

// A race adds to its journal once a second, and should lose well under two.
bool Fleet::is_due() const {
  const double since = now_ - exchanged_at_;
  if (!has_joined_ || !is_in_touch_) return since >= 0.5;
  if (self_.has_left) return !is_settled();
  if (since >= (store_.has_news() || !queries_.empty() || sessions_.count() > 0 ? 0.25 : 1))
    return true;
  if (since >= 0.1 && (has_more_to_move() || has_more_transfers_ || !list_answers_.empty() ||
                       !own_orders_.empty() || store_.has_endings()))
    return true;
  return (settings_.is_strict() && store_.has_news()) ||
         (since >= 0.01 &&
          std::ranges::any_of(queries_, [](const auto& query) { return !query.second.is_asked; }));
}

void Fleet::update() {
  if (!is_on()) return;
  if (!epoch_)
    epoch_ =
        std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count() -
        now_;
  answer_queries({});
  if (!store_.is_busy()) {
    if (is_due()) exchange();
  } else if (is_in_touch_ && now_ - exchanged_at_ > kLongestExchange) {
    lose_touch();
  }
}

void Fleet::exchange() {
  constexpr std::size_t kMostSearches = 128;
  if (now_ - std::exchange(exchanged_at_, now_) > kLeaseSeconds) in_touch_since_ = now_;
  self_.players = static_cast<long long>(sessions_.player_count());
  self_.is_open = !is_draining_ && !self_.has_left && !races_.is_full() &&
                  sessions_.count() < settings_.max_connections &&
                  std::ssize(rooms_.all()) < settings_.max_rooms;
  FleetReport report{.server = self_,
                     .is_first = !has_joined_,
                     .seconds_in_touch = is_in_touch_ ? now_ - in_touch_since_ : 0,
                     .sweeps = now_ - swept_at_ >= 2,
                     .has_webhook = !settings_.webhook.empty(),
                     .rejoin_time = settings_.rejoin_time,
                     .orders = own_orders_,
                     .wants_rooms = !list_answers_.empty()};
  if (report.sweeps) swept_at_ = now_;
  told_ = {
      .orders = own_orders_.size(), .wants_rooms = report.wants_rooms, .has_left = self_.has_left};
  add_handovers(report);
  add_rooms(report);
  for (const bool is_asked : {true, false}) {
    for (auto& [id, query] : queries_) {
      if (query.is_asked != is_asked ||
          report.searches.size() == kMostSearches * (is_asked ? 1 : 2))
        continue;
      report.searches.push_back(query.search);
      query.is_asked = true;
    }
  }
  store_.exchange(std::move(report),
                  [this](const FleetNews* news) { news != nullptr ? take(*news) : lose_touch(); });
}

void Fleet::take(const FleetNews& news) {
  if (!std::exchange(is_in_touch_, true)) in_touch_since_ = now_;
  store_.set_keeping_up(true);
  has_said_goodbye_ = told_.has_left;
  has_more_transfers_ = news.has_more_transfers;
  take_servers(news.servers);
  take_rooms(news);
  gatherings_ = news.gatherings;
  if (told_.wants_rooms) {
    others_rooms_ = news.rooms;
    listed_rooms_at_ = now_;
    for (const auto& answer : std::exchange(list_answers_, {})) answer(others_rooms_);
  }
  answer_queries(news.findings);

  const auto sent = own_orders_.begin() + static_cast<std::ptrdiff_t>(told_.orders);
  for (auto order = own_orders_.begin(); order != sent; ++order) orders_done_.insert(order->id);
  own_orders_.erase(own_orders_.begin(), sent);
  const std::set done = std::exchange(orders_done_, {});
  for (const FleetOrder& order : news.orders) {
    orders_done_.insert(order.id);
    if (has_joined_ && !done.contains(order.id)) on_order_(order);
  }
  if (!std::exchange(has_joined_, true)) {
    log_.info("joined a fleet of ", others_.size() + 1, " as ", self_.place.address);
    if (news.strangers > 0) {
      log_.warn(news.strangers,
                " server(s) on this database have another key or simulation version, and so are "
                "not in this fleet");
    }
  }
}

// Each server names the few that follow it in a ring, so the list seldom changes, and the players
// of one that dies are spread over several.
void Fleet::take_servers(const std::vector<FleetServer>& servers) {
  constexpr std::size_t kMostNamed = 4;
  others_ = servers;
  const std::size_t first =
      std::ranges::upper_bound(servers, self_.id, {}, &FleetServer::id) - servers.begin();
  std::vector<ServerAddress> places;
  for (std::size_t step = 0; step < std::min(servers.size(), kMostNamed); ++step) {
    places.push_back(servers[(first + step) % servers.size()].place);
  }
  // After an outage of the database, all the others seem dead for a moment.
  if (places.empty() || std::exchange(alternatives_, places) == places) return;
  fb::FleetT message;
  for (const ServerAddress& place : places) {
    fb::ServerPlaceT& named = add_to(message.servers);
    named.address = place.address;
    named.web = place.web;
  }
  alternatives_message_ = encode(fb::Kind::Fleet, message);
  for (const Session* session : sessions_.all()) {
    if (session->is_welcomed) session->connection.send(alternatives_message_);
  }
}

void Fleet::lose_touch() {
  is_in_touch_ = false;
  store_.set_keeping_up(false);
  gatherings_.clear();
  for (const Move& move : told_.moves) {
    const Room* room = rooms_.find(move.room);
    if (room != nullptr && room->race() != nullptr) room->race()->set_leaving(false, now_);
  }
  for (const auto& [id, query] : std::exchange(queries_, {})) query.answer(std::nullopt);
  for (const auto& answer : std::exchange(list_answers_, {})) answer({});
}

void Fleet::answer_queries(const std::map<std::uint64_t, Finding>& findings) {
  std::erase_if(queries_, [&](const auto& entry) {
    const Query& query = entry.second;
    const auto found = findings.find(entry.first);
    Finding finding = found != findings.end() ? found->second : Finding{Finding::kSilent};
    if (query.is_here()) {
      finding.where = Finding::kComing;
    } else if (finding.where >= Finding::kComing) {
      finding.where = Finding::kSilent;
      if (now_ < query.give_up_at) return false;
    }
    query.answer(finding);
    return true;
  });
}

}  // namespace hookline
