#include "wire/world.hpp"

#include <algorithm>

namespace hookline {
namespace {

constexpr std::size_t kMostFields = 255;
constexpr std::size_t kMostWords = 16'384;

std::int32_t field_of(std::span<const std::int32_t> fields, std::size_t index) {
  return index < fields.size() ? fields[index] : 0;
}

// A key is coded by how far it is past the one after the last.
struct KeyCoder {
  void write(BitWriter& out, const World::Item& item) {
    out.count(item.kind - kind);
    out.count(item.id - (item.kind == kind ? next_id : 0), 1);
    *this = {item.kind, item.id + 1};
  }

  World::Item read(BitReader& in) {
    constexpr std::uint32_t kMost = 1U << 28U;
    const std::uint32_t further = in.count_up_to(kMost - kind);
    const std::uint32_t first_id = further == 0 ? next_id : 0;
    *this = {kind + further, first_id + in.count_up_to(kMost, 1) + 1};
    if (next_id > kMost) refuse("an item of the world has an impossible id");
    return {kind, next_id - 1};
  }

  std::uint32_t kind = 0;
  std::uint32_t next_id = 0;
};

}  // namespace

bool write_changes(BitWriter& out, const World& baseline, const World& world, const SeatSet& seats,
                   std::size_t most_bits) {
  const std::size_t start = out.bit_count();
  KeyCoder keys;
  World::Iterator old = baseline.begin();
  World::Iterator now = world.begin();
  while ((old != baseline.end() || now != world.end()) && out.bit_count() - start < most_bits) {
    const bool was_there =
        now == world.end() || (old != baseline.end() && (*old).key() <= (*now).key());
    const bool is_there = !was_there || (now != world.end() && (*old).key() == (*now).key());
    const World::Item item = is_there ? *now : *old;
    const std::span before = was_there ? (*old).fields : item.fields.first(0);
    if (was_there) ++old;
    if (is_there) ++now;
    if ((item.is_private() && !seats[item.id]) ||
        (was_there && is_there && std::ranges::equal(before, item.fields))) {
      continue;
    }
    out.flag(true);
    keys.write(out, item);
    out.count(is_there ? static_cast<std::uint32_t>(item.fields.size()) + 1 : 0, 2);
    for (std::size_t i = 0; is_there && i < item.fields.size(); ++i) {
      out.difference(wrapping_add(item.fields[i], -std::int64_t{field_of(before, i)}));
    }
  }
  out.flag(false);
  return old == baseline.end() && now == world.end();
}

World read_changes(BitReader& in, const World& baseline) {
  World world;
  KeyCoder keys;
  World::Iterator old = baseline.begin();
  while (in.flag()) {
    const World::Item changed = keys.read(in);
    for (; old != baseline.end() && (*old).key() < changed.key(); ++old) world.add(*old);
    std::span<const std::int32_t> before;
    if (old != baseline.end() && (*old).key() == changed.key()) {
      before = (*old).fields;
      ++old;
    }
    const std::uint32_t size = in.count_up_to(kMostFields + 1, 2);
    if (size != 0) world.begin_item(changed.kind, changed.id);
    for (std::size_t i = 0; i + 1 < size; ++i)
      world.add(wrapping_add(field_of(before, i), in.difference()));
    if (world.word_count() > kMostWords) break;
  }
  for (; old != baseline.end(); ++old) world.add(*old);
  if (world.word_count() > kMostWords)
    refuse("the world has more numbers than the limit of ", kMostWords);
  return world;
}

}  // namespace hookline
