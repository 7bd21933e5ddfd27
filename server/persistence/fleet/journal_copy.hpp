#ifndef HOOKLINE_PERSISTENCE_FLEET_JOURNAL_COPY_HPP
#define HOOKLINE_PERSISTENCE_FLEET_JOURNAL_COPY_HPP

#include <functional>

#include "persistence/fleet/exchange.hpp"
#include "persistence/ticket.hpp"

namespace hookline {

// A race's journal on its way to the fleet's database. It only collects: each exchange takes what
// is new, and it lets go of that once the database has it.
class JournalCopy {
 public:
  // `recording` is all of it so far, or empty if there is none. With `is_stored`, the database has
  // it.
  JournalCopy(const Ticket& ticket, std::string name, ByteSpan recording, bool is_stored);
  // For a race that is about to begin.
  JournalCopy(const Ticket& ticket, std::string name, ByteSpan head,
              std::shared_ptr<const Bytes> course);

  std::uint64_t race() const { return update_.race; }
  long long fence() const { return update_.fence; }
  bool has_recording() const { return update_.course != nullptr && !update_.is_discarded; }
  bool is_in_database() const { return !update_.is_new; }
  bool has_news() const { return update_.is_new || is_ending() || !update_.bytes.empty(); }
  bool is_ending() const { return update_.hash || update_.is_discarded; }
  // A race should wait for it rather than run far ahead.
  bool is_about_to_write() const { return is_keeping_up_ && has_news(); }
  void set_keeping_up(bool is_keeping_up) { is_keeping_up_ = is_keeping_up; }

  void append(ChunkTag tag, std::uint32_t tick, ByteSpan payload);
  // `on_sealed` is told whether the race was still this server's, and so whether the result holds.
  void seal(const RaceRecord& result, std::function<void(bool)> on_sealed);
  void discard() { update_.is_discarded = true; }
  // To save memory. Its result still goes through.
  void drop_recording();

  const JournalUpdate& update() const { return update_; }
  // Returns whether that was the last.
  bool confirm(const JournalUpdate& written);
  void lose();

 private:
  JournalUpdate update_;
  std::function<void(bool)> on_sealed_;
  bool is_keeping_up_ = false;
};

}  // namespace hookline

#endif
