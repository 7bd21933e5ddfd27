// Everything that a client can say, into a server with rooms and running races.

#include "client/client.hpp"
#include "fuzzed_messages.hpp"
#include "net/login.hpp"
#include "server/server.hpp"
#include "support/scratch.hpp"
#include "transport/memory_transport.hpp"

namespace hookline::test {
namespace {

std::vector<Bytes> valid_messages(std::uint64_t race, int order_kind, const Bytes& identity) {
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
  fb::OrderT order;
  order.kind = static_cast<fb::OrderKind>(order_kind % 12);
  order.identity = identity;
  order.rules = std::make_unique<fb::RoomRulesT>(*join.rules);
  fb::FetchGhostT ghost;
  ghost.mode = "race";
  ghost.stage = "meadow";
  fb::ReadBoardsT boards;
  boards.mode = "race";
  fb::QuickPlayT quick;
  quick.mode = "race";
  quick.with_room = order_kind % 2 == 0;
  quick.party = order_kind % 3 == 0 ? "party" : "";
  quick.party_size = 2;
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
          encode(fb::Kind::FetchArt, fetch),
          encode(fb::Kind::Order, order),
          encode(fb::Kind::FetchGhost, ghost),
          encode(fb::Kind::ReadBoards, boards),
          encode(fb::Kind::QuickPlay, quick),
          encode_inputs(inputs)};
}

// One server serves every run, because reading the content takes longer than a run does.
class FuzzedServer {
 public:
  void play(FuzzedDataProvider& data) {
    std::array<std::optional<Client>, 3> clients;
    for (int turn = 0; turn < 40 && data.remaining_bytes() > 0; ++turn) {
      const auto index = data.ConsumeIntegralInRange<std::size_t>(0, clients.size() - 1);
      std::optional<Client>& client = clients.at(index);
      if (!client || client->status() == Client::Status::kClosed) log_in(client, index);
      const RaceView* race = client->race();
      const fb::RoomStateT* room = client->room();
      const std::vector valid = valid_messages(
          race != nullptr ? race->start().race : 0, data.ConsumeIntegral<std::uint8_t>(),
          room != nullptr && !room->players.empty() ? room->players.back()->identity : Bytes{});
      say(*client, fuzzed_message(data, valid));
      server_.update(now_ += 0.1);
      client->update(now_);
    }
    clients = {};
    server_.update(now_);
    server_.stop_races(now_);
  }

 private:
  void log_in(std::optional<Client>& client, std::size_t index) {
    ClientOptions options{.courses = courses_, .insight = Insight::kOwnCars};
    for (std::size_t player = 0; player <= index; ++player) {
      options.credentials.players.push_back({Identity::generate(), "Ann"});
    }
    options.credentials.check_server = [](const PublicKey& /*key*/) {};
    options.connect = [this](std::uint32_t code) {
      return network_.connect(code, Address::resolve("127.0.0.1", 1));
    };
    client.emplace(options, now_);
    for (int step = 0; step < 20 && client->status() == Client::Status::kConnecting; ++step) {
      server_.update(now_ += 0.1);
      server_.settle();
      client->update(now_);
    }
  }

  // Those that only a stranger may send would be refused unread.
  void say(Client& client, const Bytes& message) {
    try {
      if (kind_of(message) == fb::Kind::ClientHello) answer_hello(message, identity_);
      if (kind_of(message) == fb::Kind::Login) check_login(message, {});
    } catch (const InputError&) {
      return;
    }
    client.send(message);
  }

  Scratch scratch_;
  MemoryNetwork network_;
  Server server_{{.data = scratch_.folder(),
                  .record = false,
                  .threads = 1,
                  .start_delay = 0,
                  .ready_time = 0,
                  .load_time = 0},
                 Log(),
                 [](const RaceReport& /*report*/) {},
                 network_.listen()};
  Identity identity_ = Identity::generate();
  std::shared_ptr<CourseCache> courses_ = std::make_shared<CourseCache>(Catalog());
  double now_ = 0;
};

}  // namespace
}  // namespace hookline::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static hookline::test::FuzzedServer server;
  FuzzedDataProvider data(bytes, size);
  server.play(data);
  return 0;
}
