#include "wire/race_messages.hpp"

#include "codec/race_codec.hpp"
#include "protocol/session_generated.h"
#include "wire/messages.hpp"

namespace hookline {

std::optional<RatingChange> RaceEnd::rating_of(int seat) const {
  const auto found =
      std::ranges::find(ratings, static_cast<std::uint32_t>(seat), &RatingChange::seat);
  return found == ratings.end() ? std::nullopt : std::optional(*found);
}

Bytes encode_race_start(const RaceStart& start) {
  flatbuffers::FlatBufferBuilder builder;
  RaceOptions told = start.options;
  told.item_seed = 0;
  const auto options = store(builder, told);
  const auto outline = start.outline ? store(builder, *start.outline) : 0;
  builder.Finish(fb::CreateRaceStartDirect(
      builder, start.race, start.course_id, start.course_size, start.stage.c_str(), options,
      start.simulation_version, start.car_count, start.go_tick, &start.seats, start.strict,
      start.ticks_per_snapshot, start.first_event, &start.box_returns, &start.destructible_returns,
      &start.tile_falls, outline, start.art.id, start.art.size));
  return framed(fb::Kind::RaceStart, builder);
}

RaceStart decode_race_start(ByteSpan message) {
  const Bytes table = contents_of(message);
  const auto& stored = verified<fb::RaceStart>(table);
  if (stored.ticks_per_snapshot() == 0 || stored.course_size() > kMaxCourseBytes) {
    refuse("the race's start is impossible");
  }
  return {stored.race(),
          stored.course_id(),
          stored.course_size(),
          load_text(stored.stage()),
          load(*stored.options()),
          stored.simulation_version(),
          stored.car_count(),
          stored.go_tick(),
          load_structs<std::uint8_t>(stored.seats()),
          stored.strict(),
          stored.ticks_per_snapshot(),
          stored.first_event(),
          load_structs<std::uint32_t>(stored.box_returns()),
          load_structs<std::uint32_t>(stored.destructible_returns()),
          load_structs<std::uint32_t>(stored.tile_falls()),
          load_outline(stored.outline()),
          {stored.art_id(), stored.art_size()}};
}

Bytes encode_race_end(const RaceEnd& end) {
  std::vector<Event> events;
  std::vector<std::uint32_t> numbers;
  for (const auto& [number, event] : end.events) {
    events.push_back(event);
    numbers.push_back(number);
  }
  flatbuffers::FlatBufferBuilder builder;
  const auto outcome = store(builder, end.outcome);
  const auto stored_events = store_structs<fb::Event>(builder, events);
  const auto ratings = store_structs<fb::RatingChange>(builder, end.ratings);
  builder.Finish(fb::CreateRaceEnd(builder, end.race, outcome, stored_events,
                                   builder.CreateVector(numbers), end.inputs_on_time,
                                   end.inputs_missed, ratings, end.is_restarted));
  return framed(fb::Kind::RaceEnd, builder);
}

RaceEnd decode_race_end(ByteSpan message) {
  const Bytes table = contents_of(message);
  const auto& stored = verified<fb::RaceEnd>(table);
  RaceEnd end{stored.race(),
              load(*stored.outcome()),
              {},
              stored.inputs_on_time(),
              stored.inputs_missed(),
              load_structs<RatingChange>(stored.ratings()),
              stored.restarted()};
  const std::vector events = load_structs<Event>(stored.events());
  const std::vector numbers = load_structs<std::uint32_t>(stored.event_numbers());
  if (numbers.size() != events.size()) refuse("the events and their numbers do not match");
  for (std::size_t i = 0; i < events.size(); ++i) end.events.push_back({numbers[i], events[i]});
  return end;
}

}  // namespace hookline
