#include "analysis/report_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/vocabulary.hpp"
#include "base/error.hpp"
#include "output/html.hpp"
#include "track/model.hpp"

namespace hookline {
namespace {

constexpr std::size_t kMostRaceSamples = 60'000;  // of all cars together
constexpr double kMostLapSamples = 900;           // of each
constexpr std::size_t kMostTracePoints = 700;

double km_per_hour(const CarMotion& motion) { return length(motion.velocity) * 3.6; }

ChartPoint from_above(Vec3 place) { return {place.x, place.z}; }

// A respawn leaves a gap.
std::vector<ChartPoint> driven_line(const std::vector<CarMotion>& path) {
  constexpr float kLeastJump = 5;
  std::vector<ChartPoint> points;
  for (std::size_t i = 0; i < path.size(); ++i) {
    points.push_back(from_above(path[i].pose.position));
    points.back().is_after_gap =
        i > 0 && length(flat(path[i].velocity)) < 1 &&
        length(path[i].pose.position - path[i - 1].pose.position) > kLeastJump;
  }
  return points;
}

std::string ribbon(const std::vector<RoutePoint>& points, bool is_closed) {
  std::string shapes;
  std::vector<ChartPoint> left;
  std::vector<ChartPoint> right;
  const std::size_t count = points.size() + (is_closed ? 1 : 0);
  for (std::size_t i = 0; i < count; ++i) {
    const RoutePoint& point = points[i % points.size()];
    left.push_back(from_above(point.position + point.left * point.road.left));
    right.push_back(from_above(point.position + point.left * point.road.right));
    if ((point.flags & RoutePoint::kGap) == 0 && i + 1 < count) continue;
    left.insert(left.end(), right.rbegin(), right.rend());
    if (right.size() > 1) shapes += text("<path class='road' d='", path_data(left), "Z'/>\n");
    left.clear();
    right.clear();
  }
  return shapes;
}

}  // namespace

std::string seat_classes(std::size_t seat) { return text("car c", seat); }

std::string name_markup(const RaceOptions& options, std::size_t car) {
  return text("<span class='name ", seat_classes(car), "'>", html_text(car_name(options, car)),
              "</span>");
}

ReportCharts::ReportCharts(const Recording& recording, const Track& track, const LapRecord& laps)
    : recording_(recording),
      track_(track),
      laps_(laps),
      poses_(recording),
      drives_(recording.options().entrants.size()) {
  const Route route(track);
  if (!track.is_arena()) {
    corners_ = corners_of(track, route);
    start_distance_ = route[track.checkpoints.front()].distance;
    lap_length_ = track.closed ? route.lap_length()
                               : route[track.checkpoints.back()].distance - start_distance_;
  }
  stride_ = static_cast<std::uint32_t>(
      (recording.ticks() / kTicksPerPose * drives_.size() / kMostRaceSamples + 1) * kTicksPerPose);
  sample_race();
  for (std::size_t seat = 0; seat < drives_.size(); ++seat) sample_fastest_lap(seat);
}

void ReportCharts::sample_race() {
  for (std::uint32_t ticks = recording_.go_tick(); ticks <= recording_.ticks(); ticks += stride_) {
    for (std::size_t seat = 0; seat < drives_.size(); ++seat) {
      if (laps_.has_finished(seat, static_cast<double>(ticks) - stride_)) continue;
      drives_[seat].race.push_back(poses_.at(seat, ticks));
      top_speed_ = greater(top_speed_, length(drives_[seat].race.back().velocity));
    }
  }
}

void ReportCharts::sample_fastest_lap(std::size_t seat) {
  const Lap* fastest = fastest_of(laps_.laps(seat));
  const Lap lap =
      fastest != nullptr ? *fastest : Lap{1, 1.0 * recording_.go_tick(), 1.0 * recording_.ticks()};
  const int steps =
      static_cast<int>(std::clamp((lap.end - lap.start) / kTicksPerPose, 1.0, kMostLapSamples));
  for (int step = 0; step <= steps; ++step) {
    CarMotion motion = poses_.at(seat, lap.start + (lap.end - lap.start) * step / steps);
    motion.distance -= start_distance_ + lap_length_ * static_cast<float>(lap.number - 1);
    top_speed_ = greater(top_speed_, length(motion.velocity));
    drives_[seat].fastest_lap.push_back(motion);
  }
}

std::string ReportCharts::name(std::size_t seat) const {
  return html_text(car_name(recording_.options(), seat));
}

std::string ReportCharts::road() const {
  std::string shapes = ribbon(track_.route, track_.closed);
  for (const auto& [from, to] :
       track_.is_arena() ? wall_lines(track_) : decltype(wall_lines(track_)){}) {
    shapes += text("<path class='gate' d='",
                   path_data(std::array{from_above(from), from_above(to)}), "'/>\n");
  }
  for (const Shortcut& shortcut : track_.shortcuts) shapes += ribbon(shortcut.points, false);
  for (const Rail& rail : track_.rails) {
    std::vector<ChartPoint> points(rail.points.size());
    std::ranges::transform(rail.points, points.begin(), from_above);
    shapes += text("<path class='rail' d='", path_data(points), "'><title>Rail</title></path>\n");
  }
  return shapes;
}

std::string ReportCharts::place_of(const Event& event) {
  if (track_.is_arena()) {
    const Vec3 place = poses_.at(event.car, event.tick).pose.position;
    return fmt::format("x = {:.0f}, y = {:.0f}", place.x, -place.z);
  }
  const float distance = greater(poses_.at(event.car, event.tick).distance - start_distance_, 0);
  const float laps = std::floor(distance / greater(lap_length_, 1));
  const std::size_t corner = corner_at(corners_, distance - laps * lap_length_);
  return fmt::format("lap {:.0f}{}",
                     lesser(laps + 1, static_cast<float>(recording_.options().laps)),
                     corner != 0 ? text(", corner ", corner) : "");
}

std::string ReportCharts::marks(std::span<const Incident> incidents, float unit_size) {
  std::string shapes;
  for (const auto& [event, cause] : incidents) {
    const bool is_hit = cause || event.kind == EventKind::kPowerHit;
    const bool is_respawn = event.kind == EventKind::kRespawn;
    if (event.car == kNoCar || event.kind == EventKind::kShielded || cause == event.car ||
        (!is_hit && !is_respawn && event.kind != EventKind::kCrash)) {
      continue;
    }
    const Vec3 place = poses_.at(event.car, event.tick).pose.position;
    const std::string title =
        text("<title>", name(event.car), ": ", name_of(event.kind),
             cause ? text(" by ", name(*cause)) : "", " at tick ", event.tick, "</title>");
    const float size = (is_respawn ? 6.0F : 3.5F) * unit_size;
    if (is_hit) {
      shapes += fmt::format(
          "<path class='hit {0}' d='M{1:.1f} {2:.1f}l{3:.2f} {3:.2f}m0 -{3:.2f}l-{3:.2f} "
          "{3:.2f}'>{4}</path>\n",
          seat_classes(event.car), place.x - size, place.z - size, 2 * size, title);
    } else {
      shapes +=
          fmt::format("<circle class='{} {}' cx='{:.1f}' cy='{:.1f}' r='{:.2f}'>{}</circle>\n",
                      name_of(event.kind), seat_classes(event.car), place.x, place.z, size, title);
    }
  }
  return shapes;
}

// On the outside of each.
std::string ReportCharts::corner_numbers(float unit_size) const {
  std::string labels;
  for (std::size_t number = 0; const Corner& corner : corners_) {
    const RoutePoint& at = track_.route[corner.apex_node];
    const float clear = 14 * unit_size;
    const Vec3 place =
        at.position + at.left * (corner.turns_left ? at.road.right - clear : at.road.left + clear);
    labels += fmt::format(
        "<text class='corner' x='{:.1f}' y='{:.1f}' text-anchor='middle' "
        "dominant-baseline='middle'>{}</text>\n",
        place.x, place.z, ++number);
  }
  return labels;
}

std::string ReportCharts::map(std::span<const Incident> incidents) {
  std::vector<Vec3> road_points(track_.route.size());
  std::ranges::transform(track_.route, road_points.begin(), &RoutePoint::position);
  auto [low, high] = Box::around(track_.is_arena() ? track_.vertices : road_points);
  const float unit_size = (greater(high.x - low.x, 1.3F * (high.z - low.z)) + 60) / kChartWidth;
  const Vec3 margin = Vec3{1, 0, 1} * (30 + 30 * unit_size);
  low -= margin;
  high += margin;

  std::string body = road();
  for (std::size_t seat = drives_.size(); seat-- > 0;) {
    const Drive& drive = drives_[seat];
    body += fmt::format(
        "<path class='line {}' d='{}'><title>{}</title></path>\n", seat_classes(seat),
        path_data(driven_line(maps_whole_race() ? drive.race : drive.fastest_lap)), name(seat));
  }
  body += marks(incidents, unit_size) + corner_numbers(unit_size);
  const auto gate = [&](std::uint32_t node, std::string_view label) {
    const RoutePoint& at = track_.route[node];
    const Vec3 beside = at.position + at.left * (at.road.right - 32 * unit_size);
    body += fmt::format(
        "<path class='gate' d='{}'/><text x='{:.1f}' y='{:.1f}' text-anchor='middle' "
        "dominant-baseline='middle'>{}</text>\n",
        path_data(std::array{from_above(at.position + at.left * at.road.left),
                             from_above(at.position + at.left * at.road.right)}),
        beside.x, beside.z, label);
  };
  if (!track_.is_arena()) gate(track_.checkpoints.front(), "Start");
  if (!track_.is_arena() && !track_.closed) gate(track_.checkpoints.back(), "Finish");
  const ChartAxis::Mark scale = ChartAxis::from_zero("", 400 * unit_size, 5).marks[1];
  body += fmt::format(
      "<path class='gate' d='M{0:.1f} {1:.1f}h{2}'/><text x='{0:.1f}' y='{3:.1f}'>{4} m</text>\n",
      low.x + 12 * unit_size, high.z - 10 * unit_size, scale.value, high.z - 18 * unit_size,
      scale.label);
  return fmt::format(
      "<svg class='map' role='img' aria-label='Map with driven lines' viewBox='{:.1f} {:.1f} "
      "{:.1f} {:.1f}' "
      "style='font-size:{:.2f}px'>\n{}</svg>\n",
      low.x, low.z, high.x - low.x, high.z - low.z, 14 * unit_size, body);
}

std::optional<double> ReportCharts::reaches(std::size_t seat, int lap, double share) const {
  if (share == 1) {
    const std::span laps = laps_.laps(seat);
    return laps.size() < static_cast<std::size_t>(lap) ? std::nullopt
                                                       : std::optional(laps[lap - 1].end);
  }
  const double distance = start_distance_ + (lap - 1 + share) * lap_length_;
  const std::vector<CarMotion>& race = drives_[seat].race;
  for (std::size_t i = 1; i < race.size(); ++i) {
    if (race[i - 1].distance >= distance || race[i].distance < distance) continue;
    const double short_by =
        (race[i].distance - distance) / (race[i].distance - race[i - 1].distance);
    return recording_.go_tick() + (static_cast<double>(i) - short_by) * stride_;
  }
  return std::nullopt;
}

ChartAxis ReportCharts::laps_axis() const {
  const int laps = laps_.lap_count();
  ChartAxis across{"Laps done", 0, 1.0 * laps, {{0, "Grid"}}};
  for (int lap = 1; lap <= laps; ++lap) {
    if (lap % (laps / 26 + 1) == 0) across.marks.push_back({1.0 * lap, text(lap)});
  }
  return across;
}

// At each point, how long after the first car to get there.
std::string ReportCharts::gaps() const {
  constexpr int kLeastSteps = 200;
  const int laps = laps_.lap_count();
  const int sectors = kLeastSteps / laps;
  std::vector<std::vector<ChartPoint>> lines(drives_.size());
  double widest = 1;
  for (int step = 0; step < laps * sectors; ++step) {
    const int lap = step / sectors + 1;
    const double share = static_cast<double>(step % sectors + 1) / sectors;
    std::vector<std::optional<double>> arrivals;
    double first = kMaxRecordedTicks;
    for (std::size_t seat = 0; seat < drives_.size(); ++seat) {
      first = std::min(first, arrivals.emplace_back(reaches(seat, lap, share)).value_or(first));
    }
    for (std::size_t seat = 0; seat < drives_.size(); ++seat) {
      if (!arrivals[seat]) continue;
      lines[seat].push_back({lap - 1 + share, (*arrivals[seat] - first) / kTickRate});
      widest = std::max(widest, lines[seat].back().y);
    }
  }
  ChartAxis down = ChartAxis::from_zero("Seconds behind", 1.05 * widest, 8);
  std::swap(down.start, down.end);
  Chart chart(kChartWidth, 340, laps_axis(), std::move(down), 170);
  for (std::size_t seat = drives_.size(); seat-- > 0;) {
    chart.add_line(seat_classes(seat), name(seat), std::move(lines[seat]));
  }
  return std::move(chart).finish("Gap to the leader");
}

std::string ReportCharts::positions() const {
  constexpr int kLeastSteps = 12;  // so that a short race shows what happened within its laps
  const int laps = laps_.lap_count();
  const int sectors = std::max(kLeastSteps / laps, 1);
  const auto seats = static_cast<int>(drives_.size());
  PoseReader poses(recording_);
  const std::vector last_order = laps_.order(poses, recording_.ticks());

  std::vector<std::vector<ChartPoint>> lines(seats);
  for (int seat = 0; const std::uint8_t slot : recording_.options().grid)
    lines[seat++].push_back({0, slot + 1.0});
  for (int step = 0; step < laps * sectors; ++step) {
    const int lap = step / sectors + 1;
    const double share = static_cast<double>(step % sectors + 1) / sectors;
    std::vector<std::pair<double, std::size_t>> arrivals;
    for (const std::size_t seat : last_order) {
      if (const auto ticks = reaches(seat, lap, share)) arrivals.emplace_back(*ticks, seat);
    }
    std::ranges::stable_sort(arrivals, {}, &std::pair<double, std::size_t>::first);
    for (double place = 0; const auto& arrival : arrivals) {
      lines[arrival.second].push_back({lap - 1 + share, ++place});
    }
  }

  ChartAxis down{"Place", seats + 0.5, 0.5};
  for (int place = 1; place <= seats; ++place) down.marks.push_back({1.0 * place, text(place)});
  Chart chart(kChartWidth, 70 + seats * (seats > 20 ? 15 : 24), laps_axis(), std::move(down), 170);
  for (double place = 0; const std::size_t seat : last_order) {
    chart.add_line(text("bold ", seat_classes(seat)), name(seat), lines[seat]);
    chart.add_label(seat_classes(seat), name(seat), ++place);
  }
  return std::move(chart).finish("Positions by lap");
}

std::string ReportCharts::lap_speeds() const {
  Chart chart(kChartWidth, 340, ChartAxis::from_zero("Metres into the lap", lap_length_, 12),
              ChartAxis::from_zero("km/h", top_speed_ * 3.7, 8));
  for (std::size_t number = 0; const Corner& corner : corners_) {
    chart.add_marker(text(++number), corner.apex);
  }
  for (std::size_t seat = drives_.size(); seat-- > 0;) {
    std::vector<ChartPoint> points;
    for (const CarMotion& motion : drives_[seat].fastest_lap) {
      if (motion.distance >= 0) points.push_back({motion.distance, km_per_hour(motion)});
    }
    chart.add_line(seat_classes(seat), name(seat), std::move(points));
  }
  return std::move(chart).finish("Speed over the fastest laps");
}

// Where samples must be left out, the slowest and the fastest stay, so that no stop is missed.
std::string ReportCharts::race_speed(std::size_t seat) const {
  const std::vector<CarMotion>& race = drives_[seat].race;
  const std::size_t group = 2 * (race.size() / kMostTracePoints + 1);
  std::vector<ChartPoint> points;
  for (std::size_t first = 0; first < race.size(); first += group) {
    const std::span some = std::span(race).subspan(first, std::min(group, race.size() - first));
    const auto [slowest, fastest] = std::ranges::minmax_element(some, {}, km_per_hour);
    for (const auto kept : {std::min(slowest, fastest), std::max(slowest, fastest)}) {
      points.push_back(
          {static_cast<double>(&*kept - race.data()) * stride_ / kTickRate, km_per_hour(*kept)});
    }
  }
  Chart chart(kChartWidth / 2, 150,
              ChartAxis::from_zero("Seconds", race_seconds(recording_, recording_.ticks()), 8),
              ChartAxis::from_zero("km/h", top_speed_ * 3.7, 4));
  chart.add_line(seat_classes(seat), name(seat), std::move(points));
  return std::move(chart).finish(text("Speed of ", name(seat)));
}

}  // namespace hookline
