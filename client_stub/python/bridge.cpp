// What hookline/_native.py calls through ctypes. With no part of Python in it, one build serves
// every version of Python and NumPy, and each call runs without the interpreter's lock. The Python
// side checks types and shapes. Each call gives its bytes to `reply`: its results, or else why it
// failed.

#include <nlohmann/json.hpp>

#include "base/named.hpp"
#include "output/formats.hpp"
#include "python/batch.hpp"
#include "python/online_agent.hpp"
#include "toml/toml_table.hpp"
#include "training/demonstrations.hpp"

namespace hookline {
namespace {

using Reply = void (*)(const void* bytes, std::size_t size);
using Handle = std::variant<std::shared_ptr<const Task>, Batch, OnlineAgent>;

enum Status { kDone, kBadInput, kFailed };

void tell(Reply reply, const auto& items) {
  const ByteSpan bytes = bytes_of(std::span(items));
  reply(bytes.data(), bytes.size());
}

Status guarded(Reply reply, const auto& work) {
  try {
    work();
    return kDone;
  } catch (const std::exception& error) {
    tell(reply, std::string_view(error.what()));
    return dynamic_cast<const InputError*>(&error) != nullptr ? kBadInput : kFailed;
  }
}

Controls controls_in(const Json& options) {
  return {options.at("controls"), options.at("ticks_per_action")};
}

std::shared_ptr<const Task> task_in(const Json& options) {
  const std::vector<std::string> folders = options.at("content");
  std::vector<TomlTable> changes;
  for (const std::string line : options.at("tuning"))
    changes.push_back(TomlTable::parse(line, text("tuning ", in_quotes(line))));
  const Catalog catalog =
      Catalog({folders.begin(), folders.end()}, options.at("built_in").get<std::string>())
          .with(changes);
  RaceOptions race{.mode = options.at("mode"),
                   .laps = options.at("laps"),
                   .mechanics_off = mechanics_named(options.at("without"))};
  const auto difficulty = static_cast<Difficulty>(
      index_named(kDifficulties, options.at("difficulty").get<std::string>(), "difficulty"));
  const std::size_t agents = options.at("agents");
  while (race.entrants.size() < agents) {
    race.entrants.push_back({text("Agent ", race.entrants.size() + 1), options.at("vehicle"),
                             options.at("ability"), difficulty, false});
  }
  add_bots(race, agents + options.at("bots").get<std::size_t>(), difficulty);
  return std::make_shared<const Task>(catalog, options.at("track"), options.at("scale"),
                                      std::move(race), controls_in(options));
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

Status hookline_describe(Reply reply) {
  return guarded(reply, [&] {
    Json parts = Json::array();
    for (const ObservationPart& part : kObservationParts)
      parts.push_back({part.name, part.rows, part.columns});
    tell(reply, json_line({{"parts", parts},
                           {"limit", kLargestObservation},
                           {"facts", kFacts},
                           {"terms", kRewardTerms}}));
  });
}

Status hookline_open_task(Reply reply, Handle** opened, const char* options) {
  return guarded(
      reply, [&] { *opened = std::make_unique<Handle>(task_in(Json::parse(options))).release(); });
}

Status hookline_open_batch(Reply reply, Handle** opened, const Handle* task, std::size_t races,
                           std::size_t threads, std::size_t most_steps, const char* folder) {
  return guarded(reply, [&] {
    *opened = std::make_unique<Handle>(std::in_place_type<Batch>, std::get<0>(*task), races,
                                       threads, most_steps, folder)
                  .release();
  });
}

Status hookline_open_online(Reply reply, Handle** opened, const char* given) {
  return guarded(reply, [&] {
    const Json options = Json::parse(given);
    *opened =
        std::make_unique<Handle>(
            std::in_place_type<OnlineAgent>,
            OnlineAgent::Options{options.at("address"), options.at("name"), options.at("room"),
                                 options.at("password"), options.at("vehicle"),
                                 options.at("ability"), options.at("keys").get<std::string>()},
            controls_in(options))
            .release();
  });
}

void hookline_close(Handle* handle) { const std::unique_ptr<Handle> closed(handle); }

Status hookline_reset(Reply reply, Handle* batch, const Batch::Start* starts,
                      const std::uint64_t* seeds, float* observations, float* feedback) {
  return guarded(reply, [&] {
    std::get<Batch>(*batch).reset(starts, seeds, {observations, feedback});
  });
}

Status hookline_step(Reply reply, Handle* batch, const float* actions, float* observations,
                     float* feedback) {
  return guarded(reply, [&] { std::get<Batch>(*batch).step(actions, {observations, feedback}); });
}

Status hookline_save(Reply reply, Handle* batch, std::size_t race) {
  return guarded(reply, [&] { tell(reply, std::get<Batch>(*batch).episode(race).save()); });
}

Status hookline_restore(Reply reply, Handle* batch, const std::uint8_t* joined,
                        const std::uint64_t* sizes, std::size_t count, float* observations,
                        float* feedback) {
  return guarded(reply, [&] {
    std::vector<ByteSpan> saved;
    for (const std::uint64_t size : std::span(sizes, count))
      saved.emplace_back(std::exchange(joined, joined + size), size);
    std::get<Batch>(*batch).restore(saved, {observations, feedback});
  });
}

Status hookline_record(Reply reply, Handle* batch, std::size_t race, const char* file) {
  return guarded(reply, [&] { std::get<Batch>(*batch).episode(race).record(file); });
}

// For each seat: who it is, its observations and its actions.
Status hookline_read_recording(Reply reply, const char* file, const char* given) {
  return guarded(reply, [&] {
    const Json options = Json::parse(given);
    const Recording recording{std::filesystem::path(file)};
    const std::vector<Entrant>& entrants = recording.options().entrants;
    std::vector<std::size_t> seats(entrants.size());
    std::iota(seats.begin(), seats.end(), 0);
    if (!options.at("seats").is_null()) options.at("seats").get_to(seats);
    for (const Demonstration& each : demonstrations_in(recording, seats, controls_in(options))) {
      const Entrant& entrant = entrants[each.seat];
      tell(reply, json_line({{"seat", each.seat},
                             {"name", entrant.name},
                             {"vehicle", entrant.vehicle},
                             {"is_bot", entrant.is_bot}}));
      tell(reply, each.observations);
      tell(reply, each.actions);
    }
  });
}

// With no action, it begins anew.
Status hookline_act_online(Reply reply, Handle* handle, const float* action) {
  return guarded(reply, [&] {
    auto& agent = std::get<OnlineAgent>(*handle);
    action != nullptr ? agent.act(action) : agent.restart();
  });
}

// It replies once it has written them.
Status hookline_poll_online(Reply reply, Handle* handle, float* observation, float* feedback) {
  return guarded(reply, [&] {
    if (std::get<OnlineAgent>(*handle).poll(observation, {feedback}))
      tell(reply, std::string_view("ready"));
  });
}
}
#pragma GCC visibility pop

}  // namespace hookline
