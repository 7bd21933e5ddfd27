// Everything that a server can say, into a client's decoders and its predicting view of a race.

#include "client/race_view.hpp"
#include "fuzzed_messages.hpp"
#include "race/replicator.hpp"
#include "sim/ai/driver.hpp"
#include "support/races.hpp"
#include "wire/messages.hpp"

namespace hookline::test {
namespace {

struct Sample {
  Sample() {
    Track track = stage_track("neon");
    for (const NamedMechanic& mechanic : kMechanics) track.mechanics |= mechanic.bit;
    track.anchors.push_back({track.route[20].position + kUp * 5});
    course = course_of(track);
    RaceOptions options = options_of({.cars = 3});
    options.entrants[0].is_bot = false;
    const auto setup = std::make_shared<const Setup>(course, options);
    const RaceState first = starting_state(*setup);
    start = {.race = 7,
             .options = setup->options,
             .car_count = 3,
             .seats = {0},
             .ticks_per_snapshot = 3,
             .box_returns = first.box_returns,
             .destructible_returns = first.destructible_returns,
             .tile_falls = first.tile_falls};

    Replicator replicator(*setup);
    Viewpoint view;
    view.add_seat(0);
    const RaceState last =
        race_bots(setup, [&](auto /*inputs*/, const RaceState& state, auto events) {
          replicator.add_events(events);
          if (state.clock.tick % 200 > 2 || state.clock.tick > 2000) return;
          replicator.capture(state, std::array{Input{.steer = 40, .throttle = 127}});
          const ByteSpan snapshot = replicator.snapshot(view, state, 7, 1);
          messages.emplace_back(snapshot.begin(), snapshot.end());
          view.acknowledge(state.clock.tick);
          if (state.clock.tick % 200 == 2) {
            view.sent.clear();
            view.frames.clear();
            view.has_baseline = false;
          }
        });
    fb::WelcomeT welcome;
    add_to(welcome.stages).modes = {"race"};
    fb::RoomStateT room;
    add_to(room.players).name = "Ann";
    messages.insert(
        messages.end(),
        {encode_race_start(start), encode_race_end({7, outcome_of(*setup, last), {{}}}),
         encode(fb::Kind::Welcome, welcome), encode(fb::Kind::RoomState, room),
         encode(fb::Kind::Fleet, fb::FleetT{}), encode(fb::Kind::Boards, fb::BoardsT{}),
         encode(fb::Kind::Ghost, fb::GhostT{}), encode(fb::Kind::Refusal, fb::RefusalT{})});
  }

  CoursePtr course;
  RaceStart start;
  std::vector<Bytes> messages;
};

RaceView view_of(const Sample& sample, const RaceStart& start, RaceLog& log) {
  return {start, std::make_shared<const Setup>(sample.course, start.options), Insight::kPredicted,
          log};
}

void hear(const Sample& sample, const Bytes& message, std::optional<RaceView>& race, RaceLog& log,
          double now) {
  switch (kind_of(message)) {
    case fb::Kind::ServerHello: decode<fb::ServerHelloT>(message); break;
    case fb::Kind::Welcome: decode<fb::WelcomeT>(message); break;
    case fb::Kind::RoomList: decode<fb::RoomListT>(message); break;
    case fb::Kind::RoomState: decode<fb::RoomStateT>(message); break;
    case fb::Kind::Chat: decode<fb::ChatT>(message); break;
    case fb::Kind::Refusal: decode<fb::RefusalT>(message); break;
    case fb::Kind::Fleet: decode<fb::FleetT>(message); break;
    case fb::Kind::Boards: decode<fb::BoardsT>(message); break;
    case fb::Kind::Ghost: decode<fb::GhostT>(message); break;
    case fb::Kind::CoursePart: decode<fb::CoursePartT>(message); break;
    case fb::Kind::RaceStart: race.emplace(view_of(sample, decode_race_start(message), log)); break;
    case fb::Kind::Countdown:
      race.value().take_countdown(decode<fb::CountdownT>(message).ticks);
      break;
    case fb::Kind::RaceEnd: race.value().take_end(decode_race_end(message)); break;
    default: race.value().take_snapshot(message, now, 0.05);
  }
}

void play(const Sample& sample, FuzzedDataProvider& data) {
  RaceLog log;
  std::optional race = view_of(sample, sample.start, log);
  DriverMemory memory;
  for (int turn = 1; turn < 12 && data.remaining_bytes() > 0; ++turn) {
    const double now = 0.05 * turn;
    hear(sample, fuzzed_message(data, sample.messages), race, log, now);
    RaceView& view = race.value();
    view.advance(now);
    for (int tick = 0; tick < 4 && view.wants_input(now); ++tick) {
      view.give_input(std::vector(
          view.seats().size(), drive(view.setup(), view.present(), view.seats().front(), memory)));
    }
    view.packet_due();
    view.level_scene(now);
  }
}

}  // namespace
}  // namespace hookline::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const hookline::test::Sample sample;
  FuzzedDataProvider data(bytes, size);
  try {
    play(sample, data);
  } catch (const hookline::InputError&) {
    // The client would end the connection here.
  }
  return 0;
}
