// Everything that a client can say, into a lobby with rooms and running races.

#include <spdlog/logger.h>

#include "fuzzed_messages.hpp"
#include "lobby/lobby.hpp"
#include "support/scratch.hpp"

namespace hookline::test {
namespace {

std::vector<Bytes> valid_messages(std::uint64_t race) {
  fb::LoginT login;
  add_to(login.players).name = "Zoë";
  fb::JoinRoomT join;
  join.name = "attic";
  join.password = "sesame";
  join.opening = fb::Opening::JoinOrCreate;
  join.rules = std::make_unique<fb::RoomRulesT>();
  join.rules->stage = "ruins";
  join.rules->laps = 2;
  join.rules->fill_to = 2;
  fb::ChooseT choose;
  choose.vehicle = "flea";
  choose.ability = "guard";
  fb::ReadyT ready;
  ready.ready = true;
  fb::VoteT vote;
  vote.stage = "meadow";
  fb::SayT say;
  say.text = "good luck ★";
  fb::LoadedT loaded;
  loaded.race = race;
  fb::FetchCourseT fetch;
  fetch.offset = 1;
  const InputPacket inputs{
      static_cast<std::uint8_t>(race), 3, 9, {{0, std::vector<Input>(8, {5, 127, Input::kItem})}}};
  return {encode(fb::Kind::ClientHello, fb::ClientHelloT{}),
          encode(fb::Kind::Login, login),
          encode(fb::Kind::ListRooms, fb::ListRoomsT{}),
          encode(fb::Kind::JoinRoom, fb::JoinRoomT{}),
          encode(fb::Kind::JoinRoom, join),
          encode(fb::Kind::LeaveRoom, fb::LeaveRoomT{}),
          encode(fb::Kind::Choose, choose),
          encode(fb::Kind::Ready, ready),
          encode(fb::Kind::Vote, vote),
          encode(fb::Kind::Say, say),
          encode(fb::Kind::Loaded, loaded),
          encode(fb::Kind::FetchCourse, fetch),
          encode_inputs(inputs)};
}

// One lobby serves every run, because reading the content takes longer than a run does.
class FuzzedLobby {
 public:
  void play(FuzzedDataProvider& data) {
    std::array<Guest, 3> guests;
    for (std::size_t i = 0; i < guests.size(); ++i) {
      for (std::size_t player = 0; player <= i; ++player) {
        guests[i].players.push_back({{static_cast<std::uint8_t>(4 * i + player)}, "Ann"});
      }
      lobby_.arrive(guests[i], now_);
    }
    for (int turn = 0; turn < 40 && data.remaining_bytes() > 0; ++turn) {
      Guest& guest = guests.at(data.ConsumeIntegralInRange<std::size_t>(0, guests.size() - 1));
      const LiveRace* race = guest.room != nullptr ? guest.room->race() : nullptr;
      say(guest, fuzzed_message(data, valid_messages(race != nullptr ? race->id() : 0)));
      lobby_.update(now_ += 0.1);
    }
    for (Guest& guest : guests) lobby_.forget(guest);
    lobby_.stop_races(now_);
    result_store_.close(10);
    lobby_.end_stopped_races();
    lobby_.update(now_);
  }

 private:
  void say(Guest& guest, const Bytes& message) {
    try {
      if (kind_of(message) == fb::Kind::ClientHello) decode<fb::ClientHelloT>(message);
      if (kind_of(message) == fb::Kind::Login) decode<fb::LoginT>(message);
      lobby_.handle(guest, message, now_);
    } catch (const InputError&) {
      lobby_.forget(guest);
      lobby_.arrive(guest, now_);
    }
  }

  Settings settings_{
      .record = false, .threads = 1, .start_delay = 0, .ready_time = 0, .load_time = 0};
  spdlog::logger log_{"silent"};
  Scratch scratch_;
  Mailbox mailbox_;
  ResultStore result_store_{{scratch_.folder()}, DatabaseAddress(":memory:"), 0, mailbox_, log_};
  Lobby lobby_{settings_, result_store_, log_, [](const RaceReport& /*report*/) {}};
  double now_ = 0;
};

}  // namespace
}  // namespace hookline::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static hookline::test::FuzzedLobby lobby;
  FuzzedDataProvider data(bytes, size);
  lobby.play(data);
  return 0;
}
