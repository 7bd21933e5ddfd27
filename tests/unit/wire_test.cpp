#include <catch2/catch.hpp>
#include <numeric>
#include <set>

#include "race/input_buffer.hpp"
#include "race/replicator.hpp"
#include "support/scenarios.hpp"
#include "support/scratch.hpp"
#include "transport/cipher.hpp"
#include "wire/input_packet.hpp"
#include "wire/names.hpp"

namespace hookline::test {
namespace {

std::pair<Cipher, Cipher> connected_ciphers() {
  const KeyExchange client(KeyExchange::Side::kClient);
  const KeyExchange server(KeyExchange::Side::kServer);
  return {client.agree(server.public_key()).value(), server.agree(client.public_key()).value()};
}

}  // namespace

TEST_CASE("the bit codes are as the protocol page gives them") {
  BitWriter out;
  out.count(0);           // 1
  out.count(5, 1);        // 0 1 1 1
  out.difference(-2, 0);  // 0 0 1 0 0
  out.bits(0b101, 3);
  CHECK(Bytes(out.bytes().begin(), out.bytes().end()) == Bytes{0b1001'1101, 0b1'0100});
}

TEST_CASE("counts of every width survive, at any place and copied from any place") {
  Random random{10};
  for (int trial = 0; trial < 5000; ++trial) {
    const auto value = static_cast<std::uint32_t>(random.next() >> (32 + random.below(32)));
    const unsigned order = random.below(13);
    const unsigned skipped = random.below(8);
    BitWriter source;
    source.bits(0, random.below(8));
    const std::size_t first = source.bit_count();
    source.count(value, order);
    const BitRange range = source.range_from(first);
    source.bits(0xFF, 8);
    BitWriter copy;
    copy.bits(0, skipped);
    copy.append(source, range);
    copy.bits(0, 8);
    BitReader in(copy.bytes());
    in.bits(skipped);
    REQUIRE(in.count(order) == value);
    REQUIRE(in.bits(8) == 0);
  }
}

TEST_CASE("the protocol page lists every field of a car, in order") {
  const std::string page = contents_of(HOOKLINE_SOURCE "/protocol/README.md");
  std::set<std::string> listed;
  std::size_t position = 0;
  for (const CarField::Wire& field : record_fields()) {
    const std::string row =
        text("| ", field.group, " | ", field.name, " | ", field.order, " | ", field.scale, " |");
    if (listed.insert(row).second) position = page.find(row, position);
    CAPTURE(row);
    REQUIRE(position != std::string::npos);
  }
}

TEST_CASE("any inputs survive a packet, and a cut packet is refused") {
  Random random{11};
  Monkey monkey(1, 11);
  for (int trial = 0; trial < 500; ++trial) {
    InputPacket packet{static_cast<std::uint8_t>(random.next()),
                       static_cast<std::uint32_t>(random.next()),
                       static_cast<std::uint32_t>(random.next())};
    packet.seats.resize(random.below(5));
    for (InputPacket::Seat& seat : packet.seats) {
      seat.seat = static_cast<std::uint8_t>(random.below(kMaxSeats));
      for (std::uint32_t i = random.below(kMaxInputsPerSeat + 1); i > 0; --i) {
        seat.inputs.push_back(monkey.next(0).front());
      }
    }
    const Bytes message = encode_inputs(packet);
    InputPacket decoded{.seats = {{1, {Input{}}}}};
    decode_inputs(message, decoded);
    REQUIRE(decoded == packet);
    REQUIRE_THROWS_AS(decode_inputs(ByteSpan(message).first(message.size() - 1), decoded),
                      InputError);
  }
}

TEST_CASE(
    "snapshots carry every mechanic and each event once, through loss and late acknowledgements") {
  for (const Scenario& scenario : scenarios()) {
    RaceOptions options = scenario.setup->options;
    options.entrants[1].is_bot = false;
    const auto setup = std::make_shared<const Setup>(scenario.setup->course, options);
    std::vector details(setup->cars.size(), Detail::kPublic);
    details[1] = Detail::kOwn;
    Replicator replicator(*setup);
    Viewpoint view;
    view.add_seat(1);
    SnapshotDecoder decoder(7, details);
    Simulation simulation(setup);
    ScenarioInputs script(*setup);
    Random random{12};
    std::vector<EventKind> owed;
    std::vector<EventKind> heard;
    std::uint32_t next_event = 0;
    std::size_t heard_by_last_snapshot = 0;
    for (RaceState state = starting_state(*setup);
         state.clock.tick < Scenario::kTicks && !state.over();) {
      const std::span events = simulation.step(state, script.next());
      replicator.add_events(events);
      for (EventKind before = EventKind::kGo; const Event& event : events) {
        const bool is_blame = std::exchange(before, event.kind) == EventKind::kCrash &&
                              event.kind == EventKind::kCause;
        if ((event.car == 1 && !is_blame) || event.car == kNoCar ||
            kEventKinds[static_cast<std::size_t>(event.kind)].is_public) {
          owed.push_back(event.kind);
        }
      }
      if (state.clock.tick % 3 != 0) continue;
      replicator.capture(state);
      const ByteSpan message = replicator.snapshot(view, state, 7, 0.05F);
      const bool is_blackout = state.clock.tick % 2000 > 1850;
      if (random.chance(0.2F) || is_blackout) continue;
      const Snapshot* snapshot = decoder.decode(message);
      REQUIRE(snapshot != nullptr);
      const auto true_record = [&](std::size_t car) {
        CarRecord record = record_of(state.cars[car], state.clock.tick, details[car]);
        if (car < setup->seat_count()) ScoreFields(setup->outline).fill(state, car, record);
        return record;
      };
      REQUIRE(snapshot->cars[1] == true_record(1));
      for (std::size_t car = 0; car < details.size(); ++car) {
        const auto& record = snapshot->cars[car];
        if (record && record->tick == state.clock.tick && record != true_record(car)) {
          FAIL("car " << car);
        }
      }
      for (const NumberedEvent& numbered : snapshot->events) {
        if (numbered.number >= next_event) heard.push_back(numbered.event.kind);
        next_event = std::max(next_event, numbered.number + 1);
      }
      heard_by_last_snapshot = owed.size();
      if (random.chance(0.5F)) view.acknowledge(state.clock.tick);
    }
    owed.resize(heard_by_last_snapshot);
    CHECK(heard == owed);
  }
}

TEST_CASE("a track's theme has no part in what its records go by") {
  Track track = stage_track("meadow");
  const auto records_of = [&] { return PackedCourse(course_of(track)).ids_by_mode; };
  const auto before = records_of();
  track.theme = "neon";
  CHECK(records_of() == before);
  track.vertices[0].y += 1;
  CHECK(records_of() != before);
}

TEST_CASE("a hint gives a rival its controls, to within their steps") {
  Monkey monkey(1, 12);
  for (int trial = 0; trial < 500; ++trial) {
    const Input input = monkey.next(0.1F).front();
    Car car;
    car.handling.draft = 0.5F;
    car.progress.hold_ticks = static_cast<std::uint16_t>(trial % 3);
    BitWriter out;
    CarHint::of(car, input).write(out, Detail::kPublic);
    BitReader in(out.bytes());
    Car seen;
    CarHint::read(in, Detail::kPublic).apply(Detail::kPublic, seen);
    REQUIRE(seen.handling.draft == 0.5F);
    REQUIRE(seen.progress.hold_ticks == car.progress.hold_ticks);
    REQUIRE(std::abs(seen.committed.steer - input.steer) <= 1);
    REQUIRE(seen.committed.throttle == input.throttle);
    REQUIRE(seen.committed.holds(Input::kDrift) == input.holds(Input::kDrift));
    REQUIRE(seen.committed.holds(Input::kAutopilot) == input.holds(Input::kAutopilot));
    REQUIRE_FALSE(seen.committed.holds(Input::kItem));
  }
}

TEST_CASE("when cars do not all fit, the nearest go first and the rest get their turn") {
  RaceOptions options = options_of({.cars = kMaxSeats});
  options.grid.resize(kMaxSeats);
  std::iota(options.grid.begin(), options.grid.end(), 0);
  const auto setup = std::make_shared<const Setup>(course_of(stage_track("meadow")), options);
  Replicator replicator(*setup);
  Viewpoint view;
  SnapshotDecoder decoder(0, std::vector(kMaxSeats, Detail::kPublic));
  RaceState state = starting_state(*setup);
  const auto next_snapshot = [&] {
    state.clock.tick += 3;
    replicator.capture(state);
    const ByteSpan message = replicator.snapshot(view, state, 0, 0.05F);
    REQUIRE(message.size() + 18 <= kMaxUnreliableBytes);
    view.acknowledge(state.clock.tick);
    return decoder.decode(message)->cars;
  };
  const std::vector first = next_snapshot();
  CHECK(std::all_of(first.begin(), first.begin() + 16,
                    [](const auto& car) { return car.has_value(); }));
  CHECK_FALSE(first.back());
  for (int more = 0; more < 3; ++more) next_snapshot();
  CHECK(std::ranges::count(next_snapshot(), std::optional<CarRecord>()) == 0);
}

TEST_CASE("a seat gets one input per tick: the last one again, and after a second its bot") {
  InputBuffer feed;
  CHECK(feed.commit(0) == kAutopilot);
  feed.offer(2, {.steer = 2, .buttons = Input::kAutopilot}, 1);
  feed.offer(1, {.steer = 1}, 1);
  feed.offer(0, {.steer = 9}, 1);
  feed.offer(3 + InputBuffer::kTicksAhead, {.steer = 9}, 1);
  CHECK(feed.commit(1) == Input{.steer = 1});
  for (std::uint32_t tick = 2; tick <= 62; ++tick) REQUIRE(feed.commit(tick) == Input{.steer = 2});
  for (std::uint32_t tick = 63; tick < 400; ++tick) REQUIRE(feed.commit(tick) == kAutopilot);
}

TEST_CASE("packets are unreadable, and are dropped if replayed, altered, reflected or another's") {
  auto [client, server] = connected_ciphers();
  const Channel channel = GENERATE(Channel::kReliable, Channel::kUnreliable);
  const Bytes message(40, 'x');
  const Bytes packet = client.seal(channel, message);
  CHECK(std::ranges::count(packet, 'x') < 8);
  for (std::size_t i = 0; i < packet.size(); ++i) {
    Bytes altered = packet;
    altered[i] ^= 1U;
    REQUIRE_FALSE(server.open(channel, altered));
  }
  CHECK_FALSE(client.open(channel, packet));
  CHECK_FALSE(connected_ciphers().second.open(channel, packet));
  CHECK(server.open(channel, packet) == message);
  CHECK_FALSE(server.open(channel, packet));
}

TEST_CASE("unreliable packets are accepted once in any order, past the wrap of their counter") {
  auto [client, server] = connected_ciphers();
  const Bytes too_old = client.seal(Channel::kUnreliable, Bytes{1});
  for (int round = 0; round < 23'000; ++round) {
    const std::array packets{client.seal(Channel::kUnreliable, Bytes{1}),
                             client.seal(Channel::kUnreliable, Bytes{2}),
                             client.seal(Channel::kUnreliable, Bytes{3})};
    std::string accepted;
    for (const int index : {2, 0, 2, 1, 0, 1}) {
      accepted += server.open(Channel::kUnreliable, packets[index]) ? 'y' : 'n';
    }
    if (accepted != "yynynn") FAIL(round << ": " << accepted);
  }
  CHECK_FALSE(server.open(Channel::kUnreliable, too_old));
}

TEST_CASE("a key is made once, kept private, and never replaced when its file is damaged") {
  const Scratch scratch;
  const std::string file = scratch.path("player.key");
  CHECK(Identity::from_file(file).public_key() == Identity::from_file(file).public_key());
  using std::filesystem::perms;
  CHECK(std::filesystem::status(file).permissions() == (perms::owner_read | perms::owner_write));
  scratch.write(
      "player.key",
      "hookline-secret-key-1 9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60\r\n");
  CHECK(hex_of(Identity::from_file(file).public_key()) ==
        "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");  // RFC 8032
  scratch.write("player.key", "damaged");
  CHECK_THROWS_WITH(Identity::from_file(file),
                    Catch::Contains("player.key:1: this is not a Hookline key"));
  CHECK(contents_of(file) == "damaged");
}

TEST_CASE("names are normalised, and invisible characters cannot set one apart") {
  for (const char* disguise :
       {"Zoe\u0308", " Zoë\u00A0", "Z\u200Boë", "Zo\u00ADë\u3164", "Zoë\u2800", "Ｚoë", "Zoë\uFE0F",
        "Zo\x07ë", "Zoe\u200D\u0308", "Zoë\U000E0041", "\u200FZoë"}) {
    CHECK(visible_text(disguise, kMaxNameLength) == "Zoë");
  }
  CHECK(visible_text("a \t b\nc", kMaxNameLength) == "a b c");
  CHECK(visible_text("走り屋 ★", kMaxNameLength) == "走り屋 ★");
  CHECK(comparable_name("ZO Ë") == comparable_name("zoë"));
  for (const char* bad :
       {"", " \u200B ", "\xFF", "\xC0\xAF", "\xED\xA0\x80", "1234567890123456789012345"}) {
    CHECK_FALSE(visible_text(bad, kMaxNameLength));
  }
}

}  // namespace hookline::test
