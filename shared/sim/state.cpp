#include "sim/state.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "sim/simulation.hpp"

namespace hookline {
namespace {

// The parts whose size the setup decides.
template <class State, class Visit>
void each_fixed_block(State& state, Visit visit) {
  visit(std::span(&state.clock, 1));
  visit(std::span(state.cars));
  visit(std::span(state.order));
  visit(std::span(state.box_returns));
  visit(std::span(state.destructible_returns));
  visit(std::span(state.tile_falls));
  visit(std::span(state.mode.values));
  visit(std::span(state.mode.team_places));
  visit(std::span(state.mode.zones));
  visit(std::span(state.mode.goals));
}

// The others, with their limits. Each is saved after its size.
template <class State, class Visit>
void each_list(State& state, Visit visit) {
  visit(state.projectiles, kMaxProjectiles);
  visit(state.entities, kMaxEntities);
  visit(state.mode.timers, kMaxTimers);
  visit(state.mode.notices, kMaxSeats + 1);
}

}  // namespace

Notice Notice::of(std::uint32_t tick, std::uint8_t car, std::string_view words) {
  Notice notice{tick, car};
  std::size_t size = std::min(words.size(), notice.letters.size());
  while (size > 0 && size < words.size() && (words[size] & 0xC0) == 0x80) --size;
  notice.size = static_cast<std::uint8_t>(words.copy(notice.letters.data(), size));
  return notice;
}

const Entity* RaceState::entity(std::uint32_t id) const {
  const auto found = std::ranges::lower_bound(entities, id, {}, &Entity::id);
  return found != entities.end() && found->id == id ? &*found : nullptr;
}

std::uint64_t hash_of(const RaceState& state) {
  std::uint64_t hash = 0;
  const auto add = [&](auto block) {
    if (!block.empty()) hash = Random{hash}.next() ^ checksum(bytes_of(block));
  };
  each_fixed_block(state, add);
  each_list(state, [&](const auto& list, std::size_t /*limit*/) { add(std::span(list)); });
  return hash;
}

Bytes save_state(const RaceState& state) {
  Bytes bytes;
  const auto add = [&](auto block) {
    const std::size_t size = bytes.size();
    bytes.resize(size + block.size_bytes());
    if (!block.empty()) std::memcpy(&bytes[size], block.data(), block.size_bytes());
  };
  each_fixed_block(state, add);
  each_list(state, [&](const auto& list, std::size_t /*limit*/) {
    const auto size = static_cast<std::uint16_t>(list.size());
    add(std::span(&size, 1));
    add(std::span(list));
  });
  return bytes;
}

RaceState restore_state(const Setup& setup, ByteSpan bytes) {
  const auto require_size = [](bool fits) {
    if (!fits) refuse("the saved state does not fit this race: its size is wrong");
  };
  const auto take = [&](auto block) {
    require_size(block.size_bytes() <= bytes.size());
    if (!block.empty()) std::memcpy(block.data(), bytes.data(), block.size_bytes());
    bytes = bytes.subspan(block.size_bytes());
  };
  RaceState state = starting_state(setup);
  each_fixed_block(state, take);
  each_list(state, [&](auto& list, std::size_t limit) {
    std::uint16_t size = 0;
    take(std::span(&size, 1));
    require_size(size <= limit);
    list.resize(size);
    take(std::span(list));
  });
  require_size(bytes.empty());
  check_state(setup, state);
  return state;
}

}  // namespace hookline
