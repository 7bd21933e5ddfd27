#include "training/observer.hpp"

#include <algorithm>

#include "sim/ai/thinking.hpp"
#include "sim/powers/effects.hpp"

namespace hookline {
namespace {

constexpr float kSight = 60;          // m, for things
constexpr float kLongestRange = 100;  // m
constexpr float kUsualSpeed = 30;     // m/s

// In nodes, which are about 4 m apart.
constexpr std::array<int, 10> kStations{0, 1, 2, 4, 6, 9, 13, 18, 25, 35};
constexpr int kNodesBehind = 3;
constexpr int kNodesInRange = 26;

// The sines and cosines of 90, 45, 20 and 7 degrees, first to the left and then to the right.
constexpr std::array<Lanes, 2> kRayRight{Lanes{-1, -0.7071068F, -0.3420201F, -0.1218693F},
                                         Lanes{0.1218693F, 0.3420201F, 0.7071068F, 1}};
constexpr std::array<Lanes, 2> kRayAhead{Lanes{0, 0.7071068F, 0.9396926F, 0.9925462F},
                                         Lanes{0.9925462F, 0.9396926F, 0.7071068F, 0}};

struct Spot {
  float right = 0;
  float ahead = 0;
};

// The two nearest, or as many as asked for, within sight.
template <std::size_t kCount = 2>
class Nearest {
 public:
  Nearest() { distances2_.fill(square(kSight)); }

  void offer(std::size_t index, Vec3 apart) {
    const float distance2 = length2(apart);
    if (distance2 >= distances2_.back()) return;
    std::size_t place = kCount - 1;
    for (; place > 0 && distance2 < distances2_[place - 1]; --place) {
      distances2_[place] = distances2_[place - 1];
      indices_[place] = indices_[place - 1];
    }
    distances2_[place] = distance2;
    indices_[place] = index;
    count_ = std::min(count_ + 1, kCount);
  }
  std::span<const std::size_t> found() const { return std::span(indices_).first(count_); }

 private:
  std::array<float, kCount> distances2_;
  std::array<std::size_t, kCount> indices_{};
  std::size_t count_ = 0;
};

// One observation as it is written. Its axes are level, and turn with the car's nose.
class View {
 public:
  View(const Setup& setup, const RaceState& state, std::size_t seat, float* out)
      : setup_(setup),
        state_(state),
        seat_(seat),
        car_(state.cars[seat]),
        origin_(car_.body.position),
        basis_(basis_of(car_.body.orientation)),
        nose_(unit(flat(basis_.forward))),
        out_(out),
        next_part_(out) {}

  void write(const SiteGrid& boxes, const SiteGrid& anchors) {
    add_motion();
    add_car();
    setup_.track().is_arena() ? add_walls() : add_road();
    add_rivals();
    add_items(boxes);
    add_anchors(anchors);
    add_entities();
    add_goal();
  }

 private:
  Spot turned(Vec3 v) const {
    return {v.z * nose_.x - v.x * nose_.z, v.x * nose_.x + v.z * nose_.z};
  }
  Spot seen(Vec3 place) const { return turned(place - origin_); }

  void begin_part() {
    out_ = next_part_;
    next_part_ += kObservationParts[part_].rows * kObservationParts[part_].columns;
    ++part_;
  }
  void add(auto... values) { ((*out_++ = static_cast<float>(values)), ...); }
  void add_place(Vec3 place) {
    const Spot spot = seen(place);
    add(1, spot.right * (1 / kSight), spot.ahead * (1 / kSight));
  }

  void add_motion() {
    const Body& body = car_.body;
    const Spot velocity = turned(body.velocity * (1 / kUsualSpeed));
    begin_part();
    add(velocity.right, body.velocity.y * (1 / kUsualSpeed), velocity.ahead, -0.5F * body.spin.y,
        basis_.forward.y, basis_.left.y, car_.wheels.grounded != 0, car_.handling.drift,
        (car_.handling.stun_ticks | car_.progress.hold_ticks) != 0);
  }

  void add_car() {
    const VehicleSpec& spec = setup_.cars[seat_].vehicle->spec;
    const Modifiers modifiers = modifiers_of(*setup_.tuning, car_);
    const Surface& surface =
        setup_.track().surfaces[setup_.route()[car_.progress.spot.node].surface];
    const std::uint16_t item = car_.powers.item;
    begin_part();
    add(spec.top_speed * modifiers.speed * surface.speed * (1 / kUsualSpeed),
        spec.traction * modifiers.traction * surface.grip * 0.05F,
        item == kNoPower
            ? 0
            : 1 + static_cast<float>(item) / static_cast<float>(setup_.tuning->powers.size()),
        car_.powers.charge, car_.rope.selected != kNone, car_.rope.attached != kNone,
        car_.is_grinding(), car_.handling.draft);
    begin_part();
    add(static_cast<float>(car_.progress.place - 1) /
            greater(static_cast<float>(setup_.seat_count() - 1), 1),
        setup_.outline.has_finish() ? car_.progress.distance / greater(setup_.finish_distance(), 1)
                                    : 0);
  }

  // The range finders meet the outer edges of the verges, where any walls stand, as two lines in
  // the car's level plane. That needs no triangle, and so costs a tenth of casting rays.
  void add_road() {
    const Route& route = setup_.route();
    std::uint16_t index = car_.progress.spot.node;
    const float along = route.position_at(index, origin_).along;
    std::array<const RouteNode*, kNodesBehind + kStations.back() + 2> nodes{};
    for (int back = kNodesBehind; back-- > 0;) nodes[back] = &route[index = route[index].previous];
    index = car_.progress.spot.node;
    for (std::size_t i = kNodesBehind; i < nodes.size(); ++i, index = route[index].next)
      nodes[i] = &route[index];

    begin_part();
    int looked_at = kNodesBehind;
    for (const int station : kStations) {
      const RouteNode& from = *nodes[kNodesBehind + station];
      const RouteNode& to = *nodes[kNodesBehind + station + 1];
      const float scale = 1 / (10 + kRouteSpacing * static_cast<float>(station));
      const Vec3 middle = (mix(from.position, to.position, along) - origin_) * scale;
      const Spot centre = turned(middle);
      const Spot left = turned(mix(from.left, to.left, along) * scale);
      Span lane{mix(from.lane.right, to.lane.right, along),
                mix(from.lane.left, to.lane.left, along)};
      // What lies between two stations must not go unseen.
      std::uint16_t flags = 0;
      for (; looked_at <= kNodesBehind + station; ++looked_at) {
        const RouteNode& passed = *nodes[looked_at];
        flags |= passed.flags;
        lane = {greater(lane.right, passed.lane.right), lesser(lane.left, passed.lane.left)};
      }
      add(centre.right + left.right * lane.left, centre.ahead + left.ahead * lane.left,
          centre.right + left.right * lane.right, centre.ahead + left.ahead * lane.right, middle.y,
          (flags & RoutePoint::kGap) != 0);
    }

    std::array<Lanes, 2> ranges{each(kLongestRange), each(kLongestRange)};
    std::array<Spot, 2> before{};
    for (int i = 0; i < kNodesBehind + kNodesInRange; ++i) {
      const Spot centre = seen(nodes[i]->position);
      const Spot left = turned(nodes[i]->left);
      for (int side = 0; side < 2; ++side) {
        const float offset = side == 0 ? nodes[i]->edge.left : nodes[i]->edge.right;
        const Spot b{centre.right + left.right * offset, centre.ahead + left.ahead * offset};
        const Spot a = std::exchange(before[side], b);
        if (i > 0) meet(a, b, ranges);
      }
    }
    add_ranges(ranges);
  }

  static void meet(Spot a, Spot b, std::array<Lanes, 2>& ranges) {
    const float area = a.right * b.ahead - a.ahead * b.right;
    for (std::size_t half = 0; half < ranges.size(); ++half) {
      const Lanes side_a = kRayRight[half] * a.ahead - kRayAhead[half] * a.right;
      const Lanes side_b = kRayRight[half] * b.ahead - kRayAhead[half] * b.right;
      const Lanes distance = area / (side_b - side_a);
      ranges[half] =
          (side_a * side_b <= 0) & (distance > 0) ? lesser(distance, ranges[half]) : ranges[half];
    }
  }

  void add_walls() {
    begin_part();
    const Vec3 right = cross(nose_, kUp);
    std::array<Lanes, 2> ranges{};
    for (std::size_t half = 0; half < ranges.size(); ++half) {
      for (int lane = 0; lane < kLaneCount; ++lane) {
        const Vec3 ray = right * kRayRight[half][lane] + nose_ * kRayAhead[half][lane];
        ranges[half][lane] =
            setup_.course->arena.trace(origin_, origin_ + ray * kLongestRange, false).distance;
      }
    }
    add_ranges(ranges);
  }

  void add_ranges(const std::array<Lanes, 2>& ranges) {
    begin_part();
    for (const Lanes half : ranges) {
      const Lanes shares = half * (1 / kLongestRange);
      add(shares[0], shares[1], shares[2], shares[3]);
    }
  }

  void add_rivals() {
    Nearest<4> nearest;
    for (std::size_t other = 0; other < state_.cars.size(); ++other) {
      if (other != seat_ && !state_.cars[other].is_ghost())
        nearest.offer(other, state_.cars[other].body.position - origin_);
    }
    begin_part();
    for (const std::size_t other : nearest.found()) {
      const Car& rival = state_.cars[other];
      const Spot closing = turned((rival.body.velocity - car_.body.velocity) * (1 / kUsualSpeed));
      add_place(rival.body.position);
      add(closing.right, closing.ahead,
          other >= setup_.seat_count() ? -1 : static_cast<int>(rival.is_allied_with(car_)));
    }
  }

  void add_items(const SiteGrid& boxes) {
    const std::vector<Vec3>& places = setup_.track().item_boxes;
    Nearest items;
    for (const std::uint32_t box : boxes.near(origin_)) {
      const bool is_there =
          box < state_.box_returns.size() && state_.box_returns[box] <= state_.clock.tick;
      if (is_there && seen(places[box]).ahead > 0) items.offer(box, places[box] - origin_);
    }
    begin_part();
    for (const std::size_t box : items.found()) add_place(places[box]);

    Nearest hazards;
    for (std::size_t i = 0; i < state_.projectiles.size(); ++i)
      hazards.offer(i, state_.projectiles[i].position - origin_);
    begin_part();
    for (const std::size_t i : hazards.found()) add_place(state_.projectiles[i].position);
  }

  void add_anchors(const SiteGrid& anchors) {
    const std::vector<Anchor>& all = setup_.track().anchors;
    Nearest nearest;
    if (setup_.cars[seat_].has(kGrapple)) {
      for (const std::uint32_t anchor : anchors.near(origin_))
        nearest.offer(anchor, all[anchor].position - origin_);
    }
    begin_part();
    for (const std::size_t anchor : nearest.found()) {
      add_place(all[anchor].position);
      add((all[anchor].position.y - origin_.y) * (1 / kSight));
    }
  }

  void add_entities() {
    Nearest nearest;
    for (std::size_t i = 0; i < state_.entities.size(); ++i)
      nearest.offer(i, state_.entities[i].body.position - origin_);
    begin_part();
    for (const std::size_t i : nearest.found()) {
      const Entity& entity = state_.entities[i];
      add_place(entity.body.position);
      add(entity.carrier == seat_ ? 1 : -static_cast<int>(entity.carrier != kNoCar));
    }
  }

  void add_goal() {
    begin_part();
    if (state_.mode.goals.empty()) return;
    const Goal& goal = state_.mode.goals[seat_];
    const std::optional target = target_of(state_, goal);
    if (!target) return;
    add_place(target->position);
    const Spot toward = goal.kind == Goal::kPush ? seen(goal.toward) : Spot{};
    add(toward.right * (1 / kSight), toward.ahead * (1 / kSight));
  }

  const Setup& setup_;
  const RaceState& state_;
  const std::size_t seat_;
  const Car& car_;
  const Vec3 origin_;
  const Basis basis_;
  const Vec3 nose_;
  float* out_;
  float* next_part_;
  std::size_t part_ = 0;
};

std::vector<Vec3> places_of(const std::vector<Anchor>& anchors) {
  std::vector<Vec3> places;
  places.reserve(anchors.size());
  for (const Anchor& anchor : anchors) places.push_back(anchor.position);
  return places;
}

}  // namespace

Observer::Observer(const Track& track)
    : boxes_(track.item_boxes, kSight), anchors_(places_of(track.anchors), kSight) {}

void Observer::observe(const Setup& setup, const RaceState& state, std::size_t seat,
                       float* out) const {
  std::array<float, kObservationSize> values{};
  View(setup, state, seat, values.data()).write(boxes_, anchors_);
  for (std::size_t i = 0; i < values.size(); ++i)
    out[i] = clamp_size(values[i], kLargestObservation);
}

}  // namespace hookline
