#include "toml/stage_places.hpp"

#include "track/road_mesh.hpp"

namespace hookline {
namespace {

Vec3 size_in(const TomlTable& table, float least, float most) {
  const std::vector size = table.need("size", table.numbers("size", 3, least, most));
  return {size[0], size[1], size[2]};
}

RowPlan read_row(const TomlTable& table, const PlaceReader& places) {
  const int count = table.has("at") ? 1 : table.integer("count", 1, 16).value_or(1);
  for (const char* key : {"offset", "height"}) {
    if (count > 1 && table.has(key)) {
      table.refuse_key(key, "is only for one alone; a `count` above 1 spreads across the road");
    }
  }
  return {places.anywhere(table, kWithOffset | kWithHeight), count};
}

ObstaclePlan read_obstacle(const TomlTable& table, const PlaceReader& places) {
  return {places.anywhere(table, table.has("at") ? kWholePose : kWithOffset),
          size_in(table, 0.1F, 100)};
}

std::pair<Place, Zone> read_zone(const TomlTable& table, const PlaceReader& places) {
  const std::string name = table.need("name", table.string("name"));
  table.check_name("name", name);
  return {places.anywhere(table, kWholePose), {name, {.size = size_in(table, 2, 2000)}}};
}

std::pair<Place, Pad> read_pad(const TomlTable& table, const PlaceReader& places) {
  constexpr float kPadHeight = 1.6F;
  const float launch = table.number("launch", 0, 40).value_or(0);
  return {places.anywhere(table, kWholePose),
          {{.size = {table.number("width", 1, 200).value_or(4), kPadHeight,
                     table.number("length", 2, 200).value_or(6)}},
           table.string("effect").value_or(launch > 0 ? "" : "boost"),
           launch}};
}

std::pair<Place, EntityKind> read_body(const TomlTable& table, const PlaceReader& places) {
  constexpr std::array<Vec3, 3> kSizes{{{1.2F, 1.2F, 1.2F}, {2, 2, 2}, {1.1F, 1.5F, 1.1F}}};
  const std::size_t shape =
      table.choice("shape", std::span(kShapes).first(kSizes.size())).value_or(EntityKind::kBarrel);
  EntityKind kind{
      .name = std::string(kShapes[shape].name),
      .shape = static_cast<EntityKind::Shape>(shape),
      .size = table.has("size") ? size_in(table, 0.3F, 20) : kSizes.at(shape),
      .colour = static_cast<std::uint32_t>(table.integer("colour", 0, 0xFFFFFF).value_or(0xE8702A)),
      .mass = table.number("mass", 5, 10'000).value_or(30)};
  kind.bounce = table.number("bounce", 0, 1).value_or(kind.bounce);
  kind.drag = table.number("drag", 0, 10).value_or(kind.drag);
  if (!fault_of(kind).empty()) refuse(table.where(), ": ", fault_of(kind));
  return {places.anywhere(table, kWholePose), kind};
}

std::pair<std::vector<Place>, Mover> read_mover(const TomlTable& table, const PlaceReader& places) {
  std::vector path = places.list(table, "path", kMaxMoverPoints, kWithOffset | kWithHeight);
  if (path.empty()) table.refuse_key("path", "needs at least one place");
  path.front().turn = table.number("turn", -360, 360);
  Mover mover{.size = size_in(table, 0.3F, 100),
              .spin = table.number("spin", -720, 720).value_or(0) / 360};
  if (path.size() > 1) {
    mover.speed = table.number("speed", 0.1F, 40).value_or(mover.speed);
    mover.pause = table.number("pause", 0, 600).value_or(0);
  }
  return {path, mover};
}

FloorPlan read_floor(const TomlTable& table, const PlaceReader& places, const Track& track) {
  constexpr std::size_t kMostCorners = 200;
  const float farthest = kFarthestPlace / places.scale;
  const std::vector corners = table.need("outline", table.rows("outline", 2, -farthest, farthest));
  if (corners.size() < 3 || corners.size() > kMostCorners) {
    table.refuse_key("outline", text("needs 3 to ", kMostCorners, " points"));
  }
  FloorPlan floor{.origin = table.where(),
                  .surface = static_cast<std::uint16_t>(
                      table.choice("surface", track.surfaces).value_or(kRoadSurface)),
                  .has_walls = table.flag("walls").value_or(true)};
  const float height = places.metres(table, "height", -2000, 2000).value_or(0);
  for (const std::vector<float>& corner : corners) {
    floor.outline.push_back({corner[0] * places.scale, height, -corner[1] * places.scale});
  }
  return floor;
}

}  // namespace

std::optional<float> PlaceReader::metres(const TomlTable& table, std::string_view key, float low,
                                         float high) const {
  const auto value = table.number(key, low / scale, high / scale);
  return value ? std::optional(*value * scale) : std::nullopt;
}

Vec3 PlaceReader::on_map(const TomlTable& table) const {
  const float farthest = kFarthestPlace / scale;
  const std::vector at = table.need("at", table.numbers("at", 2, -farthest, farthest));
  return {at[0] * scale, 0, -at[1] * scale};
}

Place PlaceReader::on_road(const TomlTable& table, unsigned keys) const {
  Place place{table.where(), table.need("point", table.string("point")),
              metres(table, "ahead", -kFarthestPlace, kFarthestPlace).value_or(0)};
  if ((keys & kWithOffset) != 0) place.offset = metres(table, "offset", -200, 200).value_or(0);
  if ((keys & kWithHeight) != 0) place.height = table.number("height", -200, 200).value_or(0);
  return place;
}

Place PlaceReader::anywhere(const TomlTable& table, unsigned keys) const {
  Place place = table.has("at") ? Place{.origin = table.where(), .at = on_map(table)}
                                : on_road(table, keys & ~kWithHeight);
  if ((keys & kWithHeight) != 0) place.height = table.number("height", -200, 200).value_or(0);
  if ((keys & kWithTurn) != 0) place.turn = table.number("turn", -360, 360);
  return place;
}

std::vector<Place> PlaceReader::list(const TomlTable& root, std::string_view key, std::size_t limit,
                                     unsigned keys) const {
  return read_list(root, key, limit, [&](const TomlTable& table) { return anywhere(table, keys); });
}

void read_features(const TomlTable& root, const PlaceReader& places, StagePlan& plan) {
  const auto list = [&](std::string_view key, std::size_t limit, auto read) {
    return read_list(root, key, limit, [&](const TomlTable& table) { return read(table, places); });
  };
  plan.item_boxes = list("item_boxes", kMaxFeatures, read_row);
  plan.destructibles = list("destructibles", kMaxFeatures, read_row);
  plan.obstacles = list("obstacles", kMaxFeatures, read_obstacle);
  plan.overhead_anchors =
      places.list(root, "overhead_anchors", kMaxFeatures, kWithOffset | kWithHeight);
  plan.hunters = places.list(root, "hunters", kMaxHunters, kWithOffset | kWithTurn);
  plan.zones = list("zones", kMaxZones, read_zone);
  plan.pads = list("pads", kMaxPads, read_pad);
  plan.bodies = list("bodies", kMaxPlacedBodies, read_body);
  plan.movers = list("movers", kMaxMovers, read_mover);
}

void read_arena(const TomlTable& root, const PlaceReader& places, StagePlan& plan) {
  plan.floors = read_list(root, "floors", 200, [&](const TomlTable& table) {
    return read_floor(table, places, plan.track);
  });
  if (!plan.floors.empty()) plan.wall_height = root.number("wall_height", 0.5F, 30).value_or(3);
  plan.spawns = places.list(root, "spawns", kMaxSeats, kWithTurn);
  plan.ramps = read_list(root, "ramps", kMaxFeatures,
                         [&](const TomlTable& table) { return read_obstacle(table, places); });
  plan.posts = read_list(root, "posts", kMaxFeatures, [&](const TomlTable& table) {
    Place post = places.anywhere(table, kAlongOnly);
    post.height = table.number("height", 2, 200).value_or(3);
    return post;
  });
}

}  // namespace hookline
