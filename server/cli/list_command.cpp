#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "catalog/catalog.hpp"
#include "commands.hpp"
#include "output/exit_code.hpp"
#include "output/formats.hpp"
#include "sim/powers/kind.hpp"
#include "sim/vehicles/model.hpp"

namespace hookline {
namespace {

struct ListArguments {
  std::vector<std::filesystem::path> content;
  bool json = false;
};

Json content_json(const Catalog& catalog) {
  Json all;
  for (const char* key : {"modes", "vehicles", "drift_abilities", "items", "stages", "cups"}) {
    all[key] = Json::array();
  }
  const auto add = [&](const char* key, const auto& thing, const Json& details) {
    all[key].push_back({{"name", thing.name}, {"description", thing.description}});
    all[key].back().update(details);
  };
  for (const ModeSpec& mode : catalog.tuning().modes) {
    add("modes", mode, {{"model", vehicle_models()[mode.model].name}});
  }
  for (const VehicleSpec& vehicle : catalog.tuning().vehicles) {
    if (vehicle.selectable) {
      add("vehicles", vehicle, {{"model", vehicle_models()[vehicle.model].name}});
    }
  }
  for (const PowerSpec& power : catalog.tuning().powers) {
    add(power.is_ability ? "drift_abilities" : "items", power,
        {{"kind", power_kinds()[power.kind].name}});
  }
  for (const Stage& stage : catalog.data().stages) {
    add("stages", stage,
        {{"modes", catalog.modes_of(stage)},
         {"title", stage.title},
         {"unlock_order", stage.unlock_order}});
  }
  for (const Cup& cup : catalog.data().cups) add("cups", cup, {{"stages", cup.stages}});
  return all;
}

std::string detail_of(const Json& thing) {
  if (thing.contains("modes")) return names_of(thing["modes"].get<std::vector<std::string>>());
  if (thing.contains("stages")) return text(thing["stages"].size(), " stages");
  return thing.value("model", thing.value("kind", ""));
}

int list_command(const ListArguments& arguments) {
  const Json all = content_json(Catalog(arguments.content));
  if (arguments.json) {
    print_json(all);
    return kExitSuccess;
  }
  for (const auto& group : all.items()) {
    fmt::print("{}\n", group.key());
    for (const Json& thing : group.value()) {
      fmt::print("  {:<12} {:<12} {}\n", printable(thing.value("name", "")), detail_of(thing),
                 printable(thing.value("description", "")));
    }
  }
  return kExitSuccess;
}

}  // namespace

void add_list_command(Command hookline) {
  Command list = hookline.subcommand("list", "List the modes, vehicles, items, stages and cups");
  ListArguments& arguments = list.runs(list_command);
  add_content_flag(list, arguments.content);
  add_json_flag(list, arguments.json);
}

}  // namespace hookline
