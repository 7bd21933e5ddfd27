#include "analysis/export.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/evidence.hpp"
#include "analysis/laps.hpp"
#include "base/error.hpp"
#include "output/csv.hpp"
#include "output/formats.hpp"
#include "recording/playback.hpp"

namespace hookline {
namespace {

// clang-format off
constexpr std::array kCommonColumns{"type", "tick", "time_s", "car", "name"};
constexpr std::array kTelemetryColumns{
    "x", "y", "z", "qx", "qy", "qz", "qw", "vx", "vy", "vz", "speed", "distance", "lap", "place",
    "finished", "autopilot", "steer", "throttle", "buttons", "camera_yaw",
    "offset", "drift", "wheels_down", "item", "charge", "score", "food", "anchor", "rail"};
constexpr std::array kEventColumns{"event", "subject", "subject_name", "strength"};
constexpr std::array kLinkColumns{"round_trip_ms", "loss", "late_inputs"};
constexpr std::array kCauseColumns{"cause", "cause_name"};
constexpr std::array kModeColumns{"entity", "team", "out"};
// clang-format on

// The names are a script's, which has checked them.
std::vector<std::string> variable_columns(const ModeOutline& outline) {
  std::vector<std::string> columns;
  for (const Variable& variable : outline.variables[ModeOutline::kOfCar])
    columns.push_back("car_" + variable.name);
  return columns;
}

// Cells are given in the order of the columns, and any may be left out.
class Rows {
 public:
  Rows(std::ostream& out, const ExportRequest& request, const ModeOutline& outline,
       const std::vector<std::string>& variables)
      : out_(out),
        is_csv_(request.format == ExportRequest::Format::kCsv),
        columns_(kCommonColumns.begin(), kCommonColumns.end()) {
    if (request.has_telemetry) std::ranges::copy(kTelemetryColumns, std::back_inserter(columns_));
    if (request.has_events) std::ranges::copy(kEventColumns, std::back_inserter(columns_));
    if (request.has_telemetry) std::ranges::copy(kLinkColumns, std::back_inserter(columns_));
    if (request.has_events) std::ranges::copy(kCauseColumns, std::back_inserter(columns_));
    if (request.has_telemetry && outline.is_scripted) {
      std::ranges::copy(kModeColumns, std::back_inserter(columns_));
      std::ranges::copy(variables, std::back_inserter(columns_));
    }
    if (is_csv_) out_ << fmt::format("{}\n", fmt::join(columns_, ","));
  }

  // Users' text, as it must be given to put().
  std::string escaped(std::string_view words) const {
    return is_csv_ ? csv_text(words) : json_string(words);
  }

  template <class Value>
  void put(std::string_view column, const Value& value) {
    if (is_csv_) {
      for (; columns_.at(column_) != column; ++column_) row_.push_back(',');
    } else {
      fmt::format_to(fmt::appender(row_), FMT_COMPILE("{}\"{}\":"), row_.size() == 0 ? '{' : ',',
                     column);
    }
    fmt::format_to(fmt::appender(row_), FMT_COMPILE("{}"), value);
  }

  void end() {
    for (; is_csv_ && column_ + 1 < columns_.size(); ++column_) row_.push_back(',');
    row_.append(std::string_view(is_csv_ ? "\n" : "}\n"));
    out_.write(row_.data(), static_cast<std::streamsize>(row_.size()));
    row_.clear();
    column_ = 0;
  }

 private:
  std::ostream& out_;
  bool is_csv_;
  std::vector<std::string_view> columns_;
  std::size_t column_ = 0;
  fmt::memory_buffer row_;
};

class Exporter {
 public:
  Exporter(const Recording& recording, const ExportRequest& request,
           const std::vector<bool>& is_wanted, ModeOutline outline, std::ostream& out)
      : recording_(recording),
        is_wanted_(is_wanted),
        outline_(std::move(outline)),
        variable_columns_(variable_columns(outline_)),
        subjects_(recording),
        rows_(out, request, outline_, variable_columns_) {
    for (std::size_t car = 0; car < is_wanted.size(); ++car) {
      names_.push_back(rows_.escaped(car_name(recording.options(), car)));
    }
    for (const std::string& power : subjects_.powers()) powers_.push_back(rows_.escaped(power));
  }

  void put_state(const Setup& setup, const RaceState& state, const TickBlock& block) {
    for (std::size_t index = 0; index < state.cars.size(); ++index) {
      const Car& car = state.cars[index];
      if (!begin(telemetry_, state.clock.tick - 1, index)) continue;
      put_motion({car.body.position, car.body.orientation}, car.body.velocity);
      const bool is_seat = index < setup.seat_count();
      if (is_seat) {
        put_standing(car.progress.distance, setup.laps_done(car), car.progress.place,
                     car.finished());
      }
      rows_.put("autopilot", !is_seat || car.committed.holds(Input::kAutopilot) || car.finished());
      put_input(car.input);
      put_inner_state(setup, state, index);
      put_link(block, index);
      if (is_seat) put_mode_state(state, index);
      rows_.end();
    }
    put_entities(setup, state);
  }

  void put_poses(std::uint32_t tick, const TickBlock& block, PoseReader& poses,
                 const LapRecord& laps) {
    const std::vector order = laps.order(poses, tick + 1);
    for (std::size_t car = 0; const CarPose& pose : block.poses_after(tick)) {
      const std::size_t index = car++;
      if (!begin(telemetry_, tick, index)) continue;
      put_motion(pose.pose, poses.at(index, tick + 1).velocity);
      const bool is_seat = index < order.size();
      const bool has_finished = is_seat && laps.has_finished(index, tick + 1);
      if (is_seat) {
        put_standing(pose.distance, static_cast<int>(laps.laps(index, tick + 1).size()),
                     std::ranges::find(order, index) - order.begin() + 1, has_finished);
      }
      const Input input = is_seat && !has_finished ? block.inputs_at(tick)[index] : kAutopilot;
      rows_.put("autopilot", input.holds(Input::kAutopilot));
      if (!input.holds(Input::kAutopilot)) put_input(input);
      put_link(block, index);
      rows_.end();
    }
  }

  void put_events(std::uint32_t tick, const TickBlock& block) {
    for (const SeatChange& change : block.seat_changes) {
      if (std::clamp(change.tick, block.first_tick, block.end_tick() - 1) != tick ||
          !begin(event_, tick, change.seat)) {
        continue;
      }
      rows_.put("event", rows_.escaped(name_of(change.kind)));
      rows_.end();
    }
    for (const Event& event : block.events_at(tick)) {
      if (event.kind == EventKind::kCause || !begin(event_, tick, event.car)) continue;
      rows_.put("event", rows_.escaped(name_of(event.kind)));
      rows_.put("subject", event.subject);
      if (const std::string name = subjects_.of(event); !name.empty()) {
        rows_.put("subject_name", rows_.escaped(name));
      }
      rows_.put("strength", event.strength);
      if (const auto cause = cause_of(event, block.events_at(tick));
          cause && *cause < names_.size()) {
        rows_.put("cause", *cause);
        rows_.put("cause_name", names_[*cause]);
      }
      rows_.end();
    }
  }

 private:
  // Returns false, and writes nothing, for a car that is not wanted.
  bool begin(const std::string& type, std::uint32_t tick, std::size_t car) {
    if (car != kNoCar && !is_wanted_[car]) return false;
    rows_.put("type", type);
    rows_.put("tick", tick);
    rows_.put("time_s", std::round(race_seconds(recording_, tick + 1) * 1e4) / 1e4);
    if (car == kNoCar) return true;
    rows_.put("car", car);
    rows_.put("name", names_[car]);
    return true;
  }

  void put_motion(const Pose& pose, Vec3 velocity) {
    rows_.put("x", pose.position.x);
    rows_.put("y", pose.position.y);
    rows_.put("z", pose.position.z);
    rows_.put("qx", pose.orientation.x);
    rows_.put("qy", pose.orientation.y);
    rows_.put("qz", pose.orientation.z);
    rows_.put("qw", pose.orientation.w);
    rows_.put("vx", velocity.x);
    rows_.put("vy", velocity.y);
    rows_.put("vz", velocity.z);
    rows_.put("speed", length(velocity));
  }

  void put_standing(float distance, int laps_done, std::ptrdiff_t place, bool has_finished) {
    rows_.put("distance", distance);
    rows_.put("lap", std::min(laps_done + 1, recording_.options().laps));
    rows_.put("place", place);
    rows_.put("finished", has_finished);
  }

  void put_input(Input input) {
    rows_.put("steer", input.steer_amount());
    rows_.put("throttle", input.throttle_amount());
    rows_.put("buttons", input.buttons);
    rows_.put("camera_yaw", input.camera_yaw);
  }

  void put_link(const TickBlock& block, std::size_t seat) {
    const auto sample = std::ranges::find(block.links, seat, &LinkSample::seat);
    if (sample == block.links.end()) return;
    LinkTotals second;
    second.add(*sample);
    if (const auto time = second.worst_round_trip_ms()) rows_.put("round_trip_ms", *time);
    if (const auto loss = second.loss()) rows_.put("loss", std::round(*loss * 1e3) / 1e3);
    rows_.put("late_inputs", second.late_inputs());
  }

  void put_mode_state(const RaceState& state, std::size_t seat) {
    const Car& car = state.cars[seat];
    if (!outline_.is_scripted) return;
    if (car.status.team != kNone)
      rows_.put("team", rows_.escaped(outline_.teams.at(car.status.team).name));
    rows_.put("out", car.is_out());
    for (std::size_t index = 0; index < variable_columns_.size(); ++index) {
      const Value value = state.mode.values[outline_.slot_of(ModeOutline::kOfCar, seat, index)];
      if (value.kind >= Value::kNumber) rows_.put(variable_columns_[index], value.number);
    }
  }

  void put_entities(const Setup& setup, const RaceState& state) {
    if (std::ranges::count(is_wanted_, false) != 0) return;
    for (const Entity& entity : state.entities) {
      if (entity.kind >= outline_.entities.size()) continue;
      begin(entity_, state.clock.tick - 1, kNoCar);
      rows_.put("name", rows_.escaped(setup.entity_types[entity.kind].kind.name));
      put_motion({entity.body.position, entity.body.orientation}, entity.body.velocity);
      rows_.put("entity", entity.id);
      rows_.end();
    }
  }

  void put_inner_state(const Setup& setup, const RaceState& state, std::size_t index) {
    const Car& car = state.cars[index];
    rows_.put("offset", car.progress.offset);
    rows_.put("drift", car.handling.drift);
    rows_.put("wheels_down", std::popcount(car.wheels.grounded));
    if (car.powers.item != kNoPower) rows_.put("item", powers_.at(car.powers.item));
    rows_.put("charge", car.powers.charge);
    for (const char* name : {"score", "food"}) {
      rows_.put(name, static_cast<float>(std::clamp(setup.car_value(state, index, name).value_or(0),
                                                    -1e30, 1e30)));
    }
    if (car.rope.attached != kNone) rows_.put("anchor", car.rope.attached);
    if (car.is_grinding()) rows_.put("rail", car.grind.rail);
  }

  const Recording& recording_;
  const std::vector<bool>& is_wanted_;
  ModeOutline outline_;
  std::vector<std::string> variable_columns_;
  SubjectNames subjects_;
  Rows rows_;
  std::string telemetry_ = rows_.escaped("telemetry");
  std::string entity_ = rows_.escaped("entity");
  std::string event_ = rows_.escaped("event");
  std::vector<std::string> names_;
  std::vector<std::string> powers_;
};

}  // namespace

Export::Export(const Recording& recording, ExportRequest request)
    : recording_(recording),
      request_(std::move(request)),
      is_wanted_(recording.cars().size(), request_.cars.empty()) {
  if (request_.first_tick > request_.last_tick) {
    refuse("the range ends at tick ", request_.last_tick, ", before it begins at tick ",
           request_.first_tick);
  }
  if (request_.first_tick >= recording.ticks()) {
    refuse(recording.origin(), ": it has ", recording.ticks(), " ticks, so there is no tick ",
           request_.first_tick);
  }
  request_.last_tick = std::min(request_.last_tick, recording.ticks() - 1);
  for (const std::string& car : request_.cars) {
    is_wanted_[seat_named(recording.options(), car)] = true;
  }
  request_.is_from_poses |= !recording.can_resimulate();
  if (request_.is_from_poses) {
    request_.every = (request_.every + kTicksPerPose - 1) / kTicksPerPose * kTicksPerPose;
  } else if (request_.has_telemetry) {
    history_ = recording.history(recording.setup());
  }
}

void Export::write(std::ostream& out) const {
  Exporter exporter(recording_, request_, is_wanted_,
                    history_.empty() ? ModeOutline{} : history_.front().setup->outline, out);
  BlockCache blocks(recording_);
  PoseReader poses(recording_);
  std::optional<LapRecord> laps;
  std::optional<Resimulation> race;
  if (!history_.empty()) {
    race.emplace(recording_, history_).seek(request_.first_tick);
  } else if (request_.has_telemetry) {
    laps.emplace(recording_);
  }
  for (std::uint32_t tick = request_.first_tick; tick <= request_.last_tick && out; ++tick) {
    const bool is_sampled = tick % request_.every == 0;
    if (race) {
      race->step();
      if (!race->agrees()) {
        throw ExportMismatch(text(recording_.origin(), ": the race does not verify at tick ", tick,
                                  "; --poses exports it as it was recorded"));
      }
      if (is_sampled) exporter.put_state(*race->setup(), race->state(), race->block());
    }
    if (laps && is_sampled) exporter.put_poses(tick, blocks.at(tick), poses, *laps);
    if (request_.has_events) exporter.put_events(tick, blocks.at(tick));
  }
}

}  // namespace hookline
