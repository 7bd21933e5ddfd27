#include "content/stage_file.hpp"

#include <set>

#include "content/toml_table.hpp"
#include "track/mechanics.hpp"
#include "track/road_mesh.hpp"

namespace hookline {
namespace {

constexpr float kFar = kMaxCoordinate / 2;
constexpr float kNarrowest = 3;
constexpr float kWidest = 60;

template <class Value>
struct Option {
  std::string_view name;
  Value value;
};

constexpr std::array<Option<std::uint16_t>, 4> kWalls{
    {{"both", 0},
     {"left", RoutePoint::kOpenRight},
     {"right", RoutePoint::kOpenLeft},
     {"none", RoutePoint::kOpenLeft | RoutePoint::kOpenRight}}};
constexpr std::array<Option<Station::Crumble>, 5> kCrumbles{{{"none", Station::kSolid},
                                                             {"left", Station::kLeft},
                                                             {"right", Station::kRight},
                                                             {"sides", Station::kSides},
                                                             {"all", Station::kAll}}};

float needed_number(const TomlTable& table, std::string_view key, float low, float high) {
  return table.need(key, table.number(key, low, high));
}

template <class Read>
auto read_list(const TomlTable& parent, std::string_view key, std::size_t limit, Read read) {
  const std::vector tables = parent.table_list(key);
  if (tables.size() > limit) {
    parent.refuse_key(key, text("has more entries than the limit of ", limit));
  }
  std::vector<decltype(read(parent))> list;
  list.reserve(tables.size());
  for (const TomlTable& table : tables) list.push_back(read(table));
  return list;
}

Place read_place(const TomlTable& table) {
  return {table.where(), table.need("point", table.string("point")),
          table.number("ahead", -kFar, kFar).value_or(0),
          table.number("offset", -200, 200).value_or(0),
          table.number("height", -200, 200).value_or(0)};
}

StretchPlan read_stretch(const TomlTable& table) {
  return {read_place(table), needed_number(table, "length", kRouteSpacing, kFar)};
}

RowPlan read_row(const TomlTable& table) {
  return {read_place(table), table.integer("count", 1, 16).value_or(1)};
}

JumpPlan read_jump(const TomlTable& table) {
  const float height = table.number("ramp_height", 0, 30).value_or(0);
  return {read_place(table),
          table.number("ramp_length", kRouteSpacing, 200).value_or(height > 0 ? 16 : 0), height,
          table.number("gap", 0, 300).value_or(0)};
}

ObstaclePlan read_obstacle(const TomlTable& table) {
  const std::vector size = table.need("size", table.numbers("size", 3, 0.1F, 100));
  return {read_place(table), {size[0], size[1], size[2]}};
}

class StageReader {
 public:
  explicit StageReader(StagePlan& plan) : plan_(plan) {}

  void read(const TomlTable& root) {
    read_surroundings(root);
    plan_.points = read_points(root, root.number("width", kNarrowest, kWidest).value_or(14));
    if (const auto start = root.table("start")) plan_.start = read_place(*start);
    if (const auto finish = root.table("finish")) plan_.finish = read_place(*finish);
    if (plan_.start.has_value() != plan_.finish.has_value()) {
      root.refuse_key(
          plan_.start ? "start" : "finish",
          "needs its partner: an open road has a start and a finish, and a loop has neither");
    }
    if (plan_.points.size() < (plan_.finish ? 2 : 3)) {
      root.refuse_key("points", "needs at least 3 points for a loop, or 2 for an open road");
    }

    plan_.shortcuts = read_list(root, "shortcuts", 32,
                                [&](const TomlTable& table) { return read_shortcut(table); });
    plan_.sections = read_list(root, "sections", kMaxFeatures,
                               [&](const TomlTable& table) { return read_section(table); });
    plan_.jumps = read_list(root, "jumps", kMaxFeatures, read_jump);
    plan_.rails = read_list(root, "rails", 200, read_stretch);
    plan_.drift_zones = read_list(root, "drift_zones", 200, read_stretch);
    plan_.item_boxes = read_list(root, "item_boxes", kMaxFeatures, read_row);
    plan_.destructibles = read_list(root, "destructibles", kMaxFeatures, read_row);
    plan_.obstacles = read_list(root, "obstacles", kMaxFeatures, read_obstacle);
    plan_.overhead_anchors = read_list(root, "overhead_anchors", kMaxFeatures, read_place);
    plan_.hunters = read_list(root, "hunters", kMaxHunters, read_place);
  }

 private:
  void read_surroundings(const TomlTable& root) {
    constexpr std::size_t kMostSurfaces = 250;
    Track& track = plan_.track;
    track.theme = root.string("theme").value_or("meadow");
    track.gravity = root.number("gravity", 1, 50).value_or(track.gravity);
    for (const std::string& name : root.strings("mechanics").value_or(std::vector<std::string>{})) {
      track.mechanics |= kMechanics[root.pick("mechanics", kMechanics, name)].bit;
    }
    plan_.verge = root.number("verge", 0, 30).value_or(2);
    plan_.wall_height = root.number("wall_height", 0.5F, 30).value_or(1.5F);
    track.surfaces = basic_surfaces();
    for (const TomlTable& table : root.named_tables("surface")) {
      if (track.surfaces.size() == kMostSurfaces) {
        root.refuse_key("surface", text("has more entries than the limit of ", kMostSurfaces));
      }
      const auto known = find_named(track.surfaces, table.name());
      Surface& surface =
          known ? track.surfaces[*known] : track.surfaces.emplace_back(Surface{table.name()});
      surface.grip = table.number("grip", 0.05F, 4).value_or(surface.grip);
      surface.speed = table.number("speed", 0.05F, 4).value_or(surface.speed);
    }
  }

  std::vector<Waypoint> read_points(const TomlTable& parent, float width) {
    return read_list(parent, "points", kMaxFeatures, [&](const TomlTable& table) {
      const std::vector at = table.need("at", table.numbers("at", 2, -kFar, kFar));
      Waypoint point{table.where(),
                     table.string("name").value_or(""),
                     {at[0], table.number("height", -2000, 2000).value_or(0), -at[1]},
                     table.number("radius", 1, kFar),
                     table.number("width", kNarrowest, kWidest).value_or(width),
                     table.number("bank", -40, 40).value_or(0),
                     table.flag("anchor").value_or(false)};
      if (!point.name.empty() && !names_.insert(point.name).second) {
        table.refuse_key("name", "is already another point's");
      }
      return point;
    });
  }

  std::optional<std::uint16_t> read_surface(const TomlTable& table) const {
    const auto index = table.choice("surface", plan_.track.surfaces);
    return index ? std::optional(static_cast<std::uint16_t>(*index)) : std::nullopt;
  }

  SectionPlan read_section(const TomlTable& table) const {
    const StretchPlan stretch = read_stretch(table);
    return {stretch.from, stretch.length, read_surface(table),
            kWalls[table.choice("walls", kWalls).value_or(0)].value,
            kCrumbles[table.choice("crumbles", kCrumbles).value_or(0)].value};
  }

  ShortcutPlan read_shortcut(const TomlTable& table) {
    const float width = table.number("width", kNarrowest, kWidest).value_or(6);
    return {read_place(table.need("leaves", table.table("leaves"))),
            read_place(table.need("rejoins", table.table("rejoins"))),
            read_points(table, width),
            width,
            read_surface(table).value_or(kRoadSurface),
            table.flag("crumbles").value_or(false)};
  }

  StagePlan& plan_;
  std::set<std::string> names_;
};

}  // namespace

Track Stage::build() const {
  try {
    return build_stage(plan);
  } catch (const InputError& error) {
    if (std::string_view(error.what()).starts_with(plan.origin)) throw;
    refuse(plan.origin, ": ", error.what());
  }
}

Stage read_stage(const std::filesystem::path& file) {
  const TomlTable root = TomlTable::read(file);
  Stage stage{.name = file.stem().string()};
  stage.title = root.string("title").value_or(stage.name);
  stage.description = root.string("description").value_or("");
  stage.modes = root.strings("modes").value_or(stage.modes);
  stage.unlock_order = root.integer("unlock_order", 0, 1000).value_or(0);
  stage.plan.origin = file.string();
  stage.plan.track.name = stage.name;
  StageReader(stage.plan).read(root);
  root.refuse_unknown_keys();
  return stage;
}

}  // namespace hookline
