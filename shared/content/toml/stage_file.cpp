#include "toml/stage_file.hpp"

#include <map>

#include "base/naming.hpp"
#include "system/files.hpp"
#include "toml/stage_places.hpp"
#include "track/mechanics.hpp"
#include "track/road_mesh.hpp"
#include "track/road_size.hpp"

namespace hookline {
namespace {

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

float scale_in(const TomlTable& table, std::string_view key) {
  return table.number(key, kLeastScale, kMostScale).value_or(1);
}

bool is_model(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  for (const char* other : {".blend", ".dae", ".fbx", ".obj", ".stl"}) {
    if (extension == other) refuse(file.string(), ": export this model as a .glb or .gltf file");
  }
  return extension == ".glb" || extension == ".gltf";
}

class StageReader {
 public:
  StageReader(Stage& stage, float scale) : stage_(stage), plan_(stage.plan), places_{scale} {}

  // `bare` is the model or centre line that the stage is, if it has no file of its own.
  void read(const TomlTable& root, const std::filesystem::path& bare) {
    places_.scale *= scale_in(root, "scale");
    read_surroundings(root);
    if (stage_.importers != nullptr) read_sources(root, bare);
    plan_.track.theme = root.string("theme").value_or(stage_.centre_line ? "circuit" : "meadow");
    if (stage_.centre_line) return;
    plan_.is_arena = root.has("floors") || root.has("spawns");
    if (plan_.is_arena) {
      read_arena(root, places_, plan_);
    } else {
      read_route(root);
    }
    read_features(root, places_, plan_);
  }

 private:
  template <class Read>
  std::vector<std::invoke_result_t<Read, StageReader&, const TomlTable&>> list(
      const TomlTable& parent, std::string_view key, std::size_t limit, Read read_entry) {
    return read_list(parent, key, limit,
                     [&](const TomlTable& table) { return (this->*read_entry)(table); });
  }

  float width_in(const TomlTable& table, float otherwise) const {
    const float width = places_.metres(table, "width", 0, kWidest).value_or(otherwise);
    check_road_width(width, table.where("width"));
    return width;
  }

  Vec3 position_in(const TomlTable& table) const {
    return places_.on_map(table) + kUp * places_.metres(table, "height", -2000, 2000).value_or(0);
  }

  // A loop's last point may repeat its first, name and all.
  std::string name_in(const TomlTable& table, Vec3 position) {
    std::string name = table.string("name").value_or("");
    if (!name.empty() && names_.emplace(name, position).first->second != position) {
      table.refuse_key("name", "is already another point's");
    }
    return name;
  }

  void read_sources(const TomlTable& root, const std::filesystem::path& bare) {
    std::optional model = root.file("model");
    std::optional survey = root.file("centre_line");
    if (!bare.empty()) {
      (is_model(bare) ? model : survey) = bare;
    }
    if (survey) {
      if (model) root.refuse_key("model", "cannot stand beside `centre_line`");
      stage_.centre_line = {*survey,
                            {places_.scale, places_.scale * scale_in(root, "width_scale")}};
      return;
    }
    do_pieces_give_route_ = !root.has("points") && !root.has("floors") && !root.has("spawns");
    plan_.pieces = list(root, "pieces", kMaxFeatures, &StageReader::read_piece);
    if (model) {
      plan_.pieces.push_back({.origin = bare.empty() ? root.where("model") : plan_.origin,
                              .file = model->string(),
                              .placement = placement({}, 0, places_.scale),
                              .is_road = plan_.pieces.empty()});
    }
    for (const PiecePlan& prop : list(root, "props", kMaxFeatures, &StageReader::read_prop)) {
      if (plan_.pieces.empty() && !root.has("floors"))
        root.refuse_key("props", "need `pieces`, `floors` or a `model` to stand on");
      plan_.pieces.push_back(prop);
    }
  }

  PiecePlan read_prop(const TomlTable& table) const {
    return {.origin = table.where(),
            .file = table.need("model", table.file("model")).string(),
            .placement = placement(position_in(table), table.number("turn", -360, 360).value_or(0),
                                   places_.scale * scale_in(table, "scale")),
            .surface = read_surface(table),
            .is_road = false};
  }

  PiecePlan read_piece(const TomlTable& table) {
    PiecePlan piece = read_prop(table);
    piece.is_road = true;
    if (!do_pieces_give_route_) return piece;
    piece.name = name_in(table, piece.placement.origin);
    piece.anchor = table.flag("anchor").value_or(false);
    return piece;
  }

  void read_route(const TomlTable& root) {
    plan_.verge = root.number("verge", 0, 30).value_or(plan_.pieces.empty() ? 2 : 10);
    plan_.wall_height = root.number("wall_height", 0.5F, 30).value_or(1.5F);
    plan_.width = width_in(root, plan_.pieces.empty() ? 14 : 30);
    plan_.points = read_points(root, plan_.width);
    if (const auto start = root.table("start")) plan_.start = read_station(*start);
    if (const auto finish = root.table("finish")) plan_.finish = read_station(*finish);
    if (plan_.start.has_value() != plan_.finish.has_value()) {
      root.refuse_key(
          plan_.start ? "start" : "finish",
          "needs its partner: an open road has a start and a finish, and a loop has neither");
    }
    if (plan_.pieces.empty() && plan_.points.size() < (plan_.finish ? 2 : 3)) {
      root.refuse_key("points", "needs at least 3 points for a loop, or 2 for an open road");
    }
    if (plan_.pieces.empty()) read_road_works(root);
    plan_.rails = list(root, "rails", 200, &StageReader::read_rail);
    plan_.drift_zones = list(root, "drift_zones", 200, &StageReader::read_stretch);
    for (const char* key : {"verge", "wall_height", "width", "start", "rails", "drift_zones"}) {
      if (root.has(key)) plan_.road_key = text(root.where(key), ": ", in_quotes(key));
    }
  }

  // What only a road that is built from points can have.
  void read_road_works(const TomlTable& root) {
    plan_.shortcuts = list(root, "shortcuts", 32, &StageReader::read_shortcut);
    plan_.sections = list(root, "sections", kMaxFeatures, &StageReader::read_section);
    plan_.jumps = list(root, "jumps", kMaxFeatures, &StageReader::read_jump);
  }

  Place read_station(const TomlTable& table) const { return places_.on_road(table, kAlongOnly); }

  float length_in(const TomlTable& table) const {
    return table.need("length", places_.metres(table, "length", kRouteSpacing, kFarthestPlace));
  }

  StretchPlan read_stretch(const TomlTable& table) const {
    return {read_station(table), length_in(table)};
  }

  StretchPlan read_rail(const TomlTable& table) const {
    return {places_.on_road(table, kWithOffset | kWithHeight), length_in(table)};
  }

  JumpPlan read_jump(const TomlTable& table) const {
    const float height = table.number("ramp_height", 0, 30).value_or(0);
    return {read_station(table),
            table.number("ramp_length", kRouteSpacing, 200).value_or(height > 0 ? 16 : 0), height,
            table.number("gap", 0, 300).value_or(0)};
  }

  void read_surroundings(const TomlTable& root) {
    constexpr std::size_t kMostSurfaces = 250;
    Track& track = plan_.track;
    track.gravity = root.number("gravity", 1, 50).value_or(track.gravity);
    for (const std::string& name : root.strings("mechanics").value_or(std::vector<std::string>{})) {
      track.mechanics |= kMechanics[root.pick("mechanics", kMechanics, name)].bit;
    }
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
      const Vec3 position = position_in(table);
      return Waypoint{table.where(),
                      name_in(table, position),
                      position,
                      places_.metres(table, "radius", 1, kFarthestPlace),
                      width_in(table, width),
                      plan_.pieces.empty() ? table.number("bank", -40, 40).value_or(0) : 0,
                      table.flag("anchor").value_or(false)};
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
    const float width = width_in(table, 6);
    return {read_station(table.need("leaves", table.table("leaves"))),
            read_station(table.need("rejoins", table.table("rejoins"))),
            read_points(table, width),
            width,
            read_surface(table).value_or(kRoadSurface),
            table.flag("crumbles").value_or(false)};
  }

  Stage& stage_;
  StagePlan& plan_;
  PlaceReader places_;
  bool do_pieces_give_route_ = true;
  std::map<std::string, Vec3> names_;
};

}  // namespace

Track Stage::build() const {
  return naming(plan.origin, [&] {
    if (!centre_line) {
      return build_stage(plan, [&](const std::string& file) { return importers->model(file); });
    }
    Track track =
        build_circuit(name, importers->centre_line(centre_line->file, centre_line->scale));
    track.theme = plan.track.theme;
    track.gravity = plan.track.gravity;
    track.mechanics |= plan.track.mechanics;
    track.surfaces = plan.track.surfaces;
    return track;
  });
}

Stage read_stage(const std::filesystem::path& file, const Importers* importers, float scale) {
  const bool is_bare = extension_of(file) != ".toml";
  const TomlTable root = is_bare ? TomlTable::parse("", file.string()) : TomlTable::read(file);
  Stage stage{.name = file.stem().string(), .importers = importers};
  stage.title = root.string("title").value_or(stage.name);
  stage.description = root.string("description").value_or("");
  stage.modes = root.strings("modes").value_or(stage.modes);
  stage.unlock_order = root.integer("unlock_order", 0, 1000).value_or(0);
  stage.plan.origin = file.string();
  stage.plan.track.name = stage.name;
  StageReader(stage, scale).read(root, is_bare ? file : "");
  root.refuse_unknown_keys();
  return stage;
}

}  // namespace hookline
