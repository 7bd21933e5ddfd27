#ifndef HOOKLINE_WIRE_WORLD_HPP
#define HOOKLINE_WIRE_WORLD_HPP

// The world is all that a client sees of a race beside its cars' records and its projectiles: the
// mode's counters and messages, teams, goals and entities. It is a list of items, each a key and
// some whole numbers, and travels as its changes from a list that the client has. The coding says
// how long each item is, so a client skips the kinds and the trailing numbers that it does not
// know.

#include <bitset>
#include <span>
#include <vector>

#include "wire/bits.hpp"

namespace hookline {

class World {
 public:
  enum Kind : std::uint8_t {
    kRaceCounters,
    kTeam,
    kMessageToAll,
    // These four have a seat as their id, and go only to its client.
    kMessage,
    kOwnCar,
    kOwnCounters,
    kGoal,
    kCar,
    kCarCounters,
    kEntity,
    kStandings,  // only in recordings
  };

  struct Item {
    std::uint32_t kind = 0;
    std::uint32_t id = 0;
    std::span<const std::int32_t> fields;

    std::pair<std::uint32_t, std::uint32_t> key() const { return {kind, id}; }
    bool is_private() const { return kind >= kMessage && kind <= kGoal; }
  };

  class Iterator {
   public:
    explicit Iterator(const std::int32_t* at) : at_(at) {}
    Item operator*() const {
      return {static_cast<std::uint32_t>(at_[0]),
              static_cast<std::uint32_t>(at_[1]),
              {at_ + kHead, static_cast<std::size_t>(at_[2])}};
    }
    Iterator& operator++() {
      at_ += kHead + at_[2];
      return *this;
    }
    friend bool operator==(Iterator, Iterator) = default;

   private:
    const std::int32_t* at_;
  };

  Iterator begin() const { return Iterator(words_.data()); }
  Iterator end() const { return Iterator(words_.data() + words_.size()); }
  std::size_t word_count() const { return words_.size(); }

  void clear() { words_.clear(); }
  // Items must be begun in the order of their keys.
  void begin_item(std::uint32_t kind, std::size_t id) {
    last_ = words_.size();
    words_.insert(words_.end(),
                  {static_cast<std::int32_t>(kind), static_cast<std::int32_t>(id), 0});
  }
  void add(std::int32_t field) {
    words_.push_back(field);
    ++words_[last_ + 2];
  }
  void add(const Item& item) {
    begin_item(item.kind, item.id);
    for (const std::int32_t field : item.fields) add(field);
  }

  friend bool operator==(const World& a, const World& b) { return a.words_ == b.words_; }

 private:
  static constexpr std::size_t kHead = 3;

  std::vector<std::int32_t> words_;
  std::size_t last_ = 0;
};

using SeatSet = std::bitset<64>;

// Writes the changes that the client of `seats` may see, and stops after about `most_bits`. Returns
// whether that was all of them.
bool write_changes(BitWriter& out, const World& baseline, const World& world, const SeatSet& seats,
                   std::size_t most_bits = SIZE_MAX);
World read_changes(BitReader& in, const World& baseline);

}  // namespace hookline

#endif
