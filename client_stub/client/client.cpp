#include "client/client.hpp"

#include <algorithm>

#include "codec/race_codec.hpp"

namespace hookline {
namespace {

template <class Item>
void post(std::deque<Item>& items, Item item) {
  constexpr std::size_t kMostUntaken = 256;
  if (items.size() == kMostUntaken) items.pop_front();
  items.push_back(std::move(item));
}

bool has_seats(const RaceStart& start) {
  return std::ranges::count(start.seats, kNoCar) != std::ssize(start.seats);
}

Bytes ready_message(bool ready) {
  fb::ReadyT message;
  message.ready = ready;
  return encode(fb::Kind::Ready, message);
}

}  // namespace

Client::Client(ClientOptions options, double now)
    : options_(std::move(options)), give_up_at_(now + options_.connect_time) {
  const std::size_t players = options_.credentials.players.size();
  if (players < 1 || players > kMaxLocalPlayers) {
    refuse("a client has 1 to ", kMaxLocalPlayers, " players, not ", players);
  }
  connect(now);
}

void Client::connect(double now) {
  options_.credentials.was_sent = ending_.reason == fb::Reason::Elsewhere;
  options_.credentials.interrupted_race = start_.race;
  options_.credentials.next_event = race_ ? race_->next_event() : start_.first_event;
  connection_ =
      std::make_unique<ServerConnection>(itinerary_.connect(options_), options_.credentials, now);
}

void Client::update(double now) {
  if (!connection_ && status_ != Status::kClosed && now >= retry_at_) connect(now);
  if (!connection_) return;
  connection_->poll(now, [&](ByteSpan message) { handle(message, now); });
  if (std::exchange(is_sent_on_, false)) {
    follow(now);
  } else if (const std::optional ending = connection_->ending()) {
    recover(*ending, now);
  }
  if (race_) race_->advance(now);
  if (options_.art && status_ == Status::kOnline) fetch_art();
}

// A course comes first, as the race waits for it.
void Client::fetch_art() {
  if (start_.race != 0 && !race_) return;
  const ArtTag of_track = race_ ? race_->start().art : ArtTag{};
  for (const ArtTag tag : {ArtTag{welcome_.vehicle_art_id, welcome_.vehicle_art_size}, of_track}) {
    if (options_.art->is_settled(tag)) continue;
    while (const std::optional request = options_.art->next_request(tag))
      send(encode(fb::Kind::FetchArt, *request));
    return;
  }
}

std::shared_ptr<const Artwork> Client::vehicle_art() const {
  return options_.art ? options_.art->find(welcome_.vehicle_art_id) : nullptr;
}

std::shared_ptr<const Artwork> Client::track_art() const {
  return options_.art && race_ ? options_.art->find(race_->start().art.id) : nullptr;
}

const fb::RoomPlayerT* Client::member(std::size_t player) const {
  if (!room_) return nullptr;
  for (const auto& entry : room_->players) {
    if (key_from(entry->identity) == options_.credentials.players.at(player).identity.public_key())
      return entry.get();
  }
  return nullptr;
}

std::optional<double> Client::starts_in(double now) const {
  if (!room_ || !room_->starts_in_ms) return std::nullopt;
  return std::max(room_heard_at_ + *room_->starts_in_ms / 1000.0 - now, 0.0);
}

// Two servers may disagree for a moment, and send a client back and forth.
void Client::follow(double now) {
  disconnect({fb::Reason::Elsewhere, std::string(reason_text(fb::Reason::Elsewhere))}, now);
  retry_at_ = now + (now - std::exchange(followed_at_, now) < 1 ? 0.2 : 0);
  if (now >= give_up_at_) status_ = Status::kClosed;
  if (race_ && race_->has_begun() && !race_->is_over()) race_->pause();
}

void Client::disconnect(const ServerConnection::Ending& ending, double now) {
  ending_ = ending;
  earlier_traffic_ = traffic();
  connection_.reset();
  if (status_ == Status::kOnline) {
    status_ = Status::kReconnecting;
    give_up_at_ = now + options_.reconnect_time;
  }
}

void Client::recover(const ServerConnection::Ending& ending, double now) {
  disconnect(ending, now);
  const bool may_pass =
      (ending.reason == fb::Reason::Draining && itinerary_.knows_others()) ||
      ending.reason == fb::Reason::TimedOut || ending.reason == fb::Reason::SlowLogin ||
      ending.reason == fb::Reason::TooSlow || ending.reason == fb::Reason::Restarting;
  itinerary_.try_another(ending.could_be_forged && ending.reason == fb::Reason::TimedOut);
  // A seat is not given up on a word that anyone could have sent.
  const bool is_doubted = ending.could_be_forged && status_ == Status::kReconnecting;
  if ((!may_pass && !is_doubted) || now >= give_up_at_) status_ = Status::kClosed;
  // A server that is stopping or refusing would only say so again.
  retry_at_ = now + (!may_pass || ending.reason == fb::Reason::Restarting ? 0.5 : 0);
}

void Client::flush() {
  if (!connection_) return;
  if (const auto packet = race_ ? race_->packet_due() : std::nullopt) {
    send(encode_inputs(*packet),
         start_.strict && !packet->seats.empty() ? Channel::kReliable : Channel::kUnreliable);
  }
  connection_->flush();
}

void Client::send(ByteSpan message, Channel channel) {
  if (status_ == Status::kOnline && !message.empty()) connection_->send(message, channel);
}

double Client::round_trip() const {
  const double of_pings = connection_ ? connection_->round_trip() : 0;
  return race_ ? race_->round_trip().value_or(of_pings) : of_pings;
}

Traffic Client::traffic() const {
  const Traffic current = connection_ ? connection_->traffic() : Traffic{};
  return {earlier_traffic_.bytes_sent + current.bytes_sent,
          earlier_traffic_.bytes_received + current.bytes_received};
}

// Kinds that this version does not know are ignored.
void Client::handle(ByteSpan message, double now) {
  switch (kind_of(message)) {
    case fb::Kind::Welcome: return take_welcome(message);
    case fb::Kind::Offers: return take_offers(message);
    case fb::Kind::Fleet: return itinerary_.take(decode<fb::FleetT>(message));
    case fb::Kind::RoomList: rooms_ = decode<fb::RoomListT>(message); return;
    case fb::Kind::RoomState: return take_room_state(message, now);
    case fb::Kind::Chat: return post(inbox_.chat, decode<fb::ChatT>(message));
    case fb::Kind::Refusal: return take_refusal(decode<fb::RefusalT>(message));
    case fb::Kind::Boards: return post(inbox_.boards, decode<fb::BoardsT>(message));
    case fb::Kind::Ghost: return post(inbox_.ghosts, decode<fb::GhostT>(message));
    case fb::Kind::ArtPart:
      if (options_.art) options_.art->take(decode<fb::CoursePartT>(message));
      return;
    case fb::Kind::RaceStart: return take_race_start(decode_race_start(message));
    case fb::Kind::CoursePart: return take_course_part(decode<fb::CoursePartT>(message));
    case fb::Kind::RaceEnd: return take_race_end(decode_race_end(message));
    case fb::Kind::Countdown:
      if (race_) race_->take_countdown(decode<fb::CountdownT>(message).ticks);
      return;
    case fb::Kind::Snapshot:
      if (!race_ || status_ != Status::kOnline) return;
      race_->take_snapshot(message, now, round_trip());
      if (race_->round_trip()) connection_->postpone_ping();
      return;
    default: return;
  }
}

void Client::take_offers(ByteSpan message) {
  const fb::WelcomeT before = std::exchange(welcome_, decode<fb::WelcomeT>(message));
  if (kind_of(message) == fb::Kind::Offers) welcome_.resumed = before.resumed;
  if (welcome_.greeting.empty() || welcome_.greeting == before.greeting) return;
  fb::ChatT line;
  line.text = welcome_.greeting;
  post(inbox_.chat, std::move(line));
}

void Client::take_welcome(ByteSpan message) {
  take_offers(message);
  reconnections_ += status_ == Status::kReconnecting ? 1 : 0;
  status_ = Status::kOnline;
  has_been_shown_race_ = false;
  if (options_.art) options_.art->forget_download();
  room_.reset();
  if (!welcome_.resumed) {
    // A race that was lost before its first tick is still wanted.
    is_ready_ = is_ready_ || (has_seats(start_) && !(race_ && race_->has_begun()));
    if (race_ && !race_->is_over()) race_.reset();
    start_ = {};
    send(join_request_);
    if (join_request_.empty()) return;
  }
  for (const Bytes& choice : choices_) send(choice);
  if (is_ready_) send(ready_message(true));
}

void Client::take_room_state(ByteSpan message, double now) {
  const std::optional before = std::exchange(room_, decode<fb::RoomStateT>(message));
  const bool is_another = !before || before->name != room_->name;
  // After a reconnection, it asks for the room that it was in, which may still be there.
  if (!join_request_.empty() && room_->gathering) {
    fb::QuickPlayT request;
    request.mode = room_->mode;
    join_request_ = encode(fb::Kind::QuickPlay, request);
  } else if (!join_request_.empty() && (is_another || before->gathering)) {
    ask_for_room(room_->name);
  }
  // Quick play moves players from room to room.
  if (is_another && before && room_->gathering && before->mode == room_->mode) {
    for (const Bytes& choice : choices_) send(choice);
  }
  room_heard_at_ = now;
  if (race_ && race_->has_begun() && !room_->paused_by.empty()) race_->pause();
}

void Client::ask_for_room(const std::string& name) {
  const bool is_join = !join_request_.empty() && kind_of(join_request_) == fb::Kind::JoinRoom;
  fb::JoinRoomT request = is_join ? decode<fb::JoinRoomT>(join_request_) : fb::JoinRoomT{};
  if (request.opening == fb::Opening::Create || !is_join)
    request.opening = fb::Opening::JoinOrCreate;
  request.name = name;
  join_request_ = encode(fb::Kind::JoinRoom, request);
}

void Client::take_refusal(fb::RefusalT refusal) {
  if (is_sent_on_) return;  // of what it asked before it knew
  if (refusal.server && itinerary_.go_to(*refusal.server)) {
    if (!refusal.room.empty()) ask_for_room(refusal.room);
    if (refusal.quick_play) join_request_ = encode(fb::Kind::QuickPlay, *refusal.quick_play);
    is_sent_on_ = true;
    return;
  }
  if (refusal.reason == fb::Reason::KickedFromRoom) forget_room();
  post(inbox_.refusals, std::move(refusal));
}

void Client::take_race_start(RaceStart start) {
  constexpr int kPartsInFlight = 4;
  // After a stall the server shows a race again, and repeats the events that it is not sure of.
  if (std::exchange(has_been_shown_race_, true) && race_ && start.race == start_.race) {
    start.first_event = std::max(start.first_event, race_->next_event());
  }
  start_ = std::move(start);
  race_.reset();
  if (has_seats(start_)) is_ready_ = false;
  download_.clear();
  bytes_requested_ = 0;
  if (auto course = options_.courses->find(start_.course_id, start_.stage)) {
    return load_race(std::move(course));
  }
  for (int part = 0; part < kPartsInFlight; ++part) fetch_course_part();
}

void Client::fetch_course_part() {
  if (bytes_requested_ >= start_.course_size) return;
  fb::FetchCourseT request;
  request.id = start_.course_id;
  request.offset = bytes_requested_;
  bytes_requested_ += kCoursePartBytes;
  send(encode(fb::Kind::FetchCourse, request));
}

void Client::take_course_part(const fb::CoursePartT& part) {
  if (race_ || start_.race == 0 || part.id != start_.course_id || part.offset != download_.size()) {
    return;
  }
  download_.insert(download_.end(), part.bytes.begin(), part.bytes.end());
  if (download_.size() < start_.course_size) return fetch_course_part();
  const std::shared_ptr<const Course> course = unpack_course(download_);
  download_ = {};
  options_.courses->add(course);
  load_race(course);
}

void Client::load_race(std::shared_ptr<const Course> course) {
  race_ = std::make_unique<RaceView>(start_, options_.courses->setup_of(start_, std::move(course)),
                                     options_.insight, inbox_.race);
  if (connection_->is_stream()) race_->expect_stalls();
  fb::LoadedT loaded;
  loaded.race = start_.race;
  send(encode(fb::Kind::Loaded, loaded));
}

void Client::take_race_end(RaceEnd end) {
  if (end.race != start_.race) return;
  if (race_) race_->take_end(end);
  std::vector seats = start_.seats;
  std::erase(seats, kNoCar);
  start_ = {};
  if (!end.is_restarted) post(inbox_.results, {std::move(end), std::move(seats)});
}

void Client::join(const fb::JoinRoomT& request) {
  join_request_ = encode(fb::Kind::JoinRoom, request);
  choices_ = {};
  is_ready_ = false;
  send(join_request_);
}

void Client::quick_play(const std::string& mode, bool with_room) {
  fb::QuickPlayT request;
  request.mode = mode;
  join_request_ = encode(fb::Kind::QuickPlay, request);
  choices_ = {};
  is_ready_ = false;
  request.with_room = with_room;
  send(encode(fb::Kind::QuickPlay, request));
}

void Client::choose(std::size_t player, const std::string& vehicle, const std::string& ability,
                    std::uint32_t colour) {
  fb::ChooseT choice;
  choice.colour = colour;
  choice.player = static_cast<std::uint8_t>(player);
  choice.vehicle = vehicle;
  choice.ability = ability;
  send(choices_.at(player) = encode(fb::Kind::Choose, choice));
}

void Client::set_ready(bool ready) {
  is_ready_ = ready;
  send(ready_message(ready));
}

void Client::forget_room() {
  join_request_.clear();
  room_.reset();
  race_.reset();
  start_ = {};
}

void Client::leave_room() {
  forget_room();
  send(encode(fb::Kind::LeaveRoom, fb::LeaveRoomT{}));
}

void Client::order(fb::OrderKind kind, const Bytes& identity) {
  fb::OrderT request;
  request.kind = kind;
  request.identity = identity;
  send(encode(fb::Kind::Order, request));
}

void Client::set_rules(const fb::RoomRulesT& rules) {
  fb::OrderT request;
  request.rules = std::make_unique<fb::RoomRulesT>(rules);
  send(encode(fb::Kind::Order, request));
}

void Client::read_boards(const std::string& mode, const std::string& stage) {
  fb::ReadBoardsT request;
  request.mode = mode;
  request.stage = stage;
  send(encode(fb::Kind::ReadBoards, request));
}

void Client::fetch_ghost(std::size_t player, const std::string& mode, const std::string& stage) {
  fb::FetchGhostT request;
  request.player = static_cast<std::uint8_t>(player);
  request.mode = mode;
  request.stage = stage;
  send(encode(fb::Kind::FetchGhost, request));
}

void Client::list_rooms() { send(encode(fb::Kind::ListRooms, fb::ListRoomsT{})); }

void Client::vote(std::size_t player, const std::string& stage) {
  fb::VoteT request;
  request.player = static_cast<std::uint8_t>(player);
  request.stage = stage;
  send(encode(fb::Kind::Vote, request));
}

void Client::say(std::size_t player, const std::string& words) {
  fb::SayT request;
  request.player = static_cast<std::uint8_t>(player);
  request.text = words;
  send(encode(fb::Kind::Say, request));
}

}  // namespace hookline
