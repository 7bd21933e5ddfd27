#include "sim/ai/arena_map.hpp"

#include <algorithm>
#include <queue>

#include "track/mesh_slicer.hpp"

namespace hookline {
namespace {

constexpr std::uint8_t kWallToll = 2;
constexpr std::uint8_t kDropToll = 6;

// The height of the first thing that a fall from `top` meets.
std::optional<float> ground_below(const Scenery& scenery, Vec3 top, float depth) {
  std::optional<float> ground;
  Vec3 bottom = top - kUp * depth;
  for (int layer = 0; layer < 16; ++layer) {
    const Face* face = scenery.blocker(top, bottom, {});
    if (face == nullptr || face->normal.y == 0) break;
    bottom.y = top.y - dot(top - face->corner, face->normal) / face->normal.y + 0.02F;
    ground = is_steep(face->normal) ? std::nullopt : std::optional(bottom.y);
  }
  return ground;
}

}  // namespace

ArenaMap::ArenaMap(const Track& track, const Scenery& scenery) {
  constexpr float kFinestCell = 2.5F;
  constexpr float kMostCellsPerSide = 160;
  if (!track.is_arena()) return;
  Box box = Box::around(track.vertices);
  for (const Pose& spawn : track.grid)
    box = {lesser(box.low, spawn.position), greater(box.high, spawn.position)};
  const Vec3 size = box.high - box.low;
  cell_size_ = greater(greater(size.x, size.z) / kMostCellsPerSide, kFinestCell);
  columns_ = static_cast<int>(size.x / cell_size_) + 3;
  rows_ = static_cast<int>(size.z / cell_size_) + 3;
  // Centred, so that an arena that is the same for two teams is so for their bots.
  corner_ = box.middle() -
            Vec3{static_cast<float>(columns_), 0, static_cast<float>(rows_)} * (cell_size_ / 2);
  cells_.resize(static_cast<std::size_t>(columns_) * rows_);

  std::vector<int> waiting;
  for (const Pose& spawn : track.grid) {
    Cell& cell = cells_[cell_at(spawn.position)];
    if (std::exchange(cell.is_reached, true)) continue;
    cell.height = spawn.position.y;
    waiting.push_back(cell_at(spawn.position));
  }
  for (std::size_t next = 0; next < waiting.size(); ++next) spread(scenery, waiting[next], waiting);
  set_tolls();
}

// Never one of the border, whose neighbours would not exist.
int ArenaMap::cell_at(Vec3 place) const {
  const auto index = [&](float distance, int count) {
    return static_cast<int>(clamp(distance / cell_size_, 1, static_cast<float>(count - 2)));
  };
  return index(place.z - corner_.z, rows_) * columns_ + index(place.x - corner_.x, columns_);
}

// Directions go round: +x, +z, -x, -z.
int ArenaMap::neighbour(int cell, int direction) const {
  return cell + (direction % 2 == 0 ? 1 : columns_) * (direction < 2 ? 1 : -1);
}

Vec3 ArenaMap::middle_of(std::size_t cell) const {
  const std::size_t row = cell / columns_;
  return {corner_.x + (static_cast<float>(cell % columns_) + 0.5F) * cell_size_,
          cells_[cell].height, corner_.z + (static_cast<float>(row) + 0.5F) * cell_size_};
}

std::optional<float> ArenaMap::ground_at(Vec3 place) const {
  const Cell& cell = cells_[cell_at(place)];
  return cell.is_reached ? std::optional(cell.height) : std::nullopt;
}

bool ArenaMap::is_at_drop(Vec3 place) const {
  const int cell = cell_at(place);
  for (int direction = 0; direction < 4; ++direction) {
    if (cells_[neighbour(cell, direction)].toll == kDropToll) return true;
  }
  return false;
}

void ArenaMap::spread(const Scenery& scenery, int cell, std::vector<int>& waiting) {
  constexpr Vec3 kBumper{0, 0.45F, 0};
  constexpr float kDeepestStep = 6;
  const Vec3 from = middle_of(cell);
  const float rise = 0.9F * cell_size_;
  for (int direction = 0; direction < 4; ++direction) {
    const int next = neighbour(cell, direction);
    const Vec3 level = flat(middle_of(next)) + kUp * from.y;
    const Face* ahead = scenery.blocker(from + kBumper, level + kBumper, {});
    if (ahead != nullptr && is_steep(ahead->normal)) continue;
    // Up a slope, the ground may be higher; otherwise whatever is overhead is a roof.
    const float headroom = kBumper.y + (ahead != nullptr ? rise : 0);
    const std::optional ground =
        ground_below(scenery, level + kUp * headroom, headroom + kDeepestStep);
    const auto way = static_cast<std::uint8_t>(1 << direction);
    if (!ground) cells_[cell].drops |= way;
    if (!ground || cell_at(level) != next ||
        (ahead != nullptr &&
         scenery.blocker(from + kBumper * 2, flat(level) + kUp * *ground + kBumper * 2, {}) !=
             nullptr)) {
      continue;
    }
    if (!std::exchange(cells_[next].is_reached, true)) {
      cells_[next].height = *ground;
      waiting.push_back(next);
    }
    if (magnitude(cells_[next].height - *ground) < 1) cells_[cell].exits |= way;
  }
}

void ArenaMap::set_tolls() {
  for (int cell = 0; cell < std::ssize(cells_); ++cell) {
    if (!cells_[cell].is_reached) continue;
    std::uint8_t& toll = cells_[cell].toll;
    for (int direction = 0; direction < 4; ++direction) {
      const int next = neighbour(cell, direction);
      if (!leads(cell, direction) || !leads(next, (direction + 1) % 4))
        toll = std::max(toll, kWallToll);
      if ((cells_[cell].drops | cells_[next].drops) != 0) toll = kDropToll;
    }
  }
}

// Steps from cell to cell, always across the side that the line reaches first.
ArenaMap::Clearance ArenaMap::trace(Vec3 from, Vec3 to, bool keeps_clear) const {
  const float distance = length(flat(to - from));
  const Vec3 along = unit(flat(to - from));
  int cell = cell_at(from);
  const Vec3 inside = from - middle_of(cell);
  const std::array strides{cell_size_ / greater(magnitude(along.x), 1e-6F),
                           cell_size_ / greater(magnitude(along.z), 1e-6F)};
  std::array sides{strides[0] * (0.5F - inside.x * sign(along.x) / cell_size_),
                   strides[1] * (0.5F - inside.z * sign(along.z) / cell_size_)};
  const float margin = 2.2F * cell_size_;
  while (true) {
    const int axis = sides[0] < sides[1] ? 0 : 1;
    const float reached = sides.at(axis);
    if (reached >= distance) return {distance};
    const int direction = axis + ((axis == 0 ? along.x : along.z) < 0 ? 2 : 0);
    const int next = neighbour(cell, direction);
    // A car can stand at a wall, in a cell whose middle is beyond it.
    const bool is_leaving_wall =
        !cells_[cell].is_reached && reached < cell_size_ && cells_[next].is_reached;
    if (!(leads(cell, direction) || is_leaving_wall) ||
        (keeps_clear && cells_[next].toll != 0 && reached > margin &&
         reached < distance - margin)) {
      return {greater(reached, 0), true, (cells_[cell].drops >> direction & 1) != 0};
    }
    cell = next;
    sides.at(axis) += strides.at(axis);
  }
}

// A*, weighted to look at fewer cells. If it cannot get there, it gives the way to the nearest cell
// that it saw. Costs are whole numbers, and ties go by cell.
std::vector<int> ArenaMap::search(int start, int end) const {
  constexpr int kStraight = 5;
  constexpr int kDiagonal = 7;
  constexpr int kMostCells = 3000;
  const auto estimate = [&](int cell) {
    const int across = std::abs(cell % columns_ - end % columns_);
    const int down = std::abs(cell / columns_ - end / columns_);
    return 2 *
           (kStraight * std::max(across, down) + (kDiagonal - kStraight) * std::min(across, down));
  };
  struct Step {
    int estimate;
    int cell;
    int from;
    int cost;
    auto operator<=>(const Step&) const = default;
  };
  std::priority_queue<Step, std::vector<Step>, std::greater<>> open;
  std::vector<std::uint16_t> came_from(cells_.size());
  open.push({0, start, start, 0});
  int nearest = start;
  for (int seen = 0; !open.empty() && seen < kMostCells && nearest != end;) {
    const Step step = open.top();
    open.pop();
    if (came_from[step.cell] != 0) continue;
    came_from[step.cell] = static_cast<std::uint16_t>(step.from);
    ++seen;
    if (estimate(step.cell) < estimate(nearest)) nearest = step.cell;
    const auto offer = [&](int cell, int size) {
      const int cost = step.cost + size * (1 + cells_[cell].toll);
      if (came_from[cell] == 0) open.push({cost + estimate(cell), cell, step.cell, cost});
    };
    for (int direction = 0; direction < 4; ++direction) {
      const int next = neighbour(step.cell, direction);
      const int turn = (direction + 1) % 4;
      if (!cells_[step.cell].is_reached && cells_[next].is_reached) offer(next, kStraight);
      if (!leads(step.cell, direction)) continue;
      offer(next, kStraight);
      if (leads(next, turn) && leads(step.cell, turn) &&
          leads(neighbour(step.cell, turn), direction)) {
        offer(neighbour(next, turn), kDiagonal);
      }
    }
  }
  std::vector<int> way;
  for (int cell = nearest; cell != start; cell = came_from[cell]) way.push_back(cell);
  std::ranges::reverse(way);
  return way;
}

Vec3 ArenaMap::within_reach(Vec3 from, Vec3 to) const {
  if (cells_[cell_at(to)].is_reached) return to;
  const Vec3 back = unit(flat(from - to)) * cell_size_;
  while (!cells_[cell_at(to)].is_reached && dot(from - to, back) > square(cell_size_)) to += back;
  return to;
}

std::uint16_t ArenaMap::next_turn(Vec3 from, Vec3 to) const {
  const std::vector way = search(cell_at(from), cell_at(to));
  if (way.empty()) return kNone;
  std::size_t seen = std::min<std::size_t>(way.size() - 1, 1);
  while (seen + 2 < way.size() && !trace(from, middle_of(way[seen + 2]), true).is_blocked)
    seen += 2;
  return static_cast<std::uint16_t>(way[seen]);
}

}  // namespace hookline
