#include "toml/mode_tables.hpp"

#include <algorithm>
#include <charconv>

#include "base/naming.hpp"
#include "sim/modes/rules.hpp"
#include "sim/vehicles/model.hpp"
#include "system/files.hpp"

namespace hookline {
namespace {

constexpr std::size_t kLongestScriptLine = 1000;
constexpr std::size_t kMaxSettings = 64;

bool is_scripted(const ModeSpec& mode) { return mode_rules()[mode.rules].name == "script"; }

std::vector<std::string> lines_of(std::string_view source) {
  std::vector<std::string> lines;
  for (std::size_t start = 0, end = 0; start < source.size(); start = end + 1) {
    end = std::min(source.find('\n', start), source.size());
    lines.emplace_back(source.substr(start, end - start));
  }
  return lines;
}

// However a file was saved, the same lines make the same course.
std::string source_of(const std::string& file, const std::vector<std::string>& lines) {
  std::string source;
  for (std::size_t number = 1; std::string_view line : lines) {
    if (number == 1 && line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    while (line.ends_with('\r')) line.remove_suffix(1);
    if (line.size() > kLongestScriptLine) {
      refuse(printable(file), ":", number, ": the line is longer than the limit of ",
             kLongestScriptLine, " bytes");
    }
    // A course carries its scripts in TOML, which must be UTF-8.
    if (std::ranges::any_of(line, [](char byte) { return (byte & 0x80) != 0; })) {
      try {
        TomlTable::parse("#" + printable(line), file);
      } catch (const InputError&) {
        refuse(printable(file), ":", number, ": this is not UTF-8 text; save the file as UTF-8");
      }
    }
    source += text(line, "\n");
    if (source.size() > kMaxScriptBytes) {
      refuse(printable(file), ": the script is larger than the limit of ", kMaxScriptBytes >> 10U,
             " KiB");
    }
    ++number;
  }
  return source;
}

void read_script(const TomlTable& table, ModeSpec& mode, bool is_from_course) {
  const std::optional name = table.string("script");
  if (!name) return;
  mode.rules = index_named(mode_rules(), "script", "rules");
  mode.script.file = *name;
  if (is_from_course) {
    mode.script.source = source_of(*name, table.need("source", table.strings("source")));
    return;
  }
  if (table.has("rules")) table.refuse_key("rules", "cannot stand beside `script`");
  const std::filesystem::path file = table.need("script", table.file("script"));
  mode.script.source = naming(table.where("script"),
                              [&] { return source_of(*name, lines_of(read_text_file(file))); });
}

void read_settings(const TomlTable& table, ModeSpec& mode) {
  const std::optional settings = table.table("settings");
  for (const std::string& name : settings ? settings->keys() : std::vector<std::string>{}) {
    settings->check_name(name, name);
    std::erase_if(mode.settings, [&](const ScriptSetting& old) { return old.name == name; });
    mode.settings.push_back({name, settings->need(name, settings->scalar(name))});
    const auto* words = std::get_if<std::string>(&mode.settings.back().value);
    if (mode.settings.size() > kMaxSettings ||
        (words != nullptr && words->size() > kLongestScriptLine)) {
      settings->refuse_key(name, text("is past the limits of ", kMaxSettings, " settings, and of ",
                                      kLongestScriptLine, " bytes for a text"));
    }
  }
  std::ranges::sort(mode.settings, {}, &ScriptSetting::name);
}

std::string setting_text(const ScriptSetting& setting) {
  if (const auto* words = std::get_if<std::string>(&setting.value)) return toml_string(*words);
  if (const auto* flag = std::get_if<bool>(&setting.value)) return *flag ? "true" : "false";
  return toml_number(std::get<double>(setting.value));
}

}  // namespace

void read_mode_parts(const TomlTable& table, ModeSpec& mode, bool is_from_course) {
  read_script(table, mode, is_from_course);
  if (!is_scripted(mode)) {
    mode.script = {};
    mode.settings.clear();
  } else {
    read_settings(table, mode);
  }
  const auto read_names = [&](std::string_view key, std::vector<std::string>& names) {
    names = table.strings(key).value_or(names);
    if ((table.has(key) && names.empty()) || names.size() > kMaxSpecs) {
      table.refuse_key(key, text("needs 1 to ", kMaxSpecs, " names"));
    }
  };
  if (table.is_list("vehicles")) {
    read_names("vehicles", mode.vehicles);
  } else if (const auto model = table.choice("vehicles", vehicle_models())) {
    mode.model = *model;
    mode.vehicles.clear();
  }
  read_names("items", mode.items);
  mode.stages_of = table.string("stages_of").value_or(mode.stages_of);
  mode.qualifying = table.string("qualifying").value_or(mode.qualifying);
}

void check_script(const TomlTable& table, const Tuning& tuning, const ModeSpec& mode) {
  if (!is_scripted(mode)) return;
  if (mode.script.file.empty()) table.refuse_key("script", "is missing");
  const ModeOutline outline =
      naming(table.where("script"), [&] { return outline_of(tuning, mode); });
  for (const char* key : {"laps", "grace"}) {
    if (!outline.has_finish() && table.has(key)) {
      table.refuse_key(key, "is of no use to a mode without a finish line");
    }
  }
}

void check_mode_names(const Tuning& tuning, const ModeSpec& mode) {
  naming(text("the mode ", mode.name), [&] {
    for (const std::string& name : mode.vehicles) index_named(tuning.vehicles, name, "vehicle");
    for (const std::string& name : mode.items) {
      const PowerSpec& item = tuning.powers[index_named(tuning.powers, name, "item")];
      if (std::ranges::max(item.weights) == 0)
        refuse("no box can hold ", name, ", which has no weight");
    }
    if (!mode.stages_of.empty()) index_named(tuning.modes, mode.stages_of, "mode");
    if (!mode.qualifying.empty() &&
        !tuning.modes[index_named(tuning.modes, mode.qualifying, "mode")].qualifying.empty()) {
      refuse("its qualifying cannot have a qualifying of its own");
    }
  });
}

std::string mode_parts_text(const ModeSpec& mode) {
  std::string out;
  const auto put = [&](std::string_view key, const std::string& value) {
    if (!value.empty()) out += text(key, " = ", toml_string(value), "\n");
  };
  const auto put_list = [&](std::string_view key, const std::vector<std::string>& values) {
    out += text(key, " = [\n");
    for (const std::string& value : values) out += text(toml_string(value), ",\n");
    out += "]\n";
  };
  if (mode.vehicles.empty()) {
    put("vehicles", std::string(vehicle_models()[mode.model].name));
  } else {
    put_list("vehicles", mode.vehicles);
  }
  if (!mode.items.empty()) put_list("items", mode.items);
  put("stages_of", mode.stages_of);
  put("qualifying", mode.qualifying);
  put("script", mode.script.file);
  if (!mode.script.file.empty()) put_list("source", lines_of(mode.script.source));
  for (const ScriptSetting& setting : mode.settings) {
    out += text("settings.", setting.name, " = ", setting_text(setting), "\n");
  }
  return out;
}

bool is_custom(const ModeSpec& mode) {
  return is_scripted(mode) || !mode.vehicles.empty() || !mode.items.empty() ||
         !mode.stages_of.empty() || !mode.qualifying.empty();
}

}  // namespace hookline
