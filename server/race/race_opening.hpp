#ifndef HOOKLINE_RACE_RACE_OPENING_HPP
#define HOOKLINE_RACE_RACE_OPENING_HPP

#include "codec/race_codec.hpp"
#include "race/race_record.hpp"
#include "recording/chunk_file.hpp"
#include "wire/race_messages.hpp"

namespace hookline {

// Where a race's recording goes. It never makes its caller wait.
class RaceJournal : public ChunkSink {
 public:
  // What it was given is on its way to a disk that is in good order.
  virtual bool is_about_to_write() const = 0;
};

// All that a race begins or goes on from.
struct RaceOpening {
  std::uint64_t id = 0;
  std::shared_ptr<const Setup> setup;
  std::shared_ptr<const PackedCourse> course;
  std::vector<std::string> keys;  // in hex, of the players, who have the first seats
  std::vector<Origin> origins;    // of the same
  RaceState state;
  Attendance attendance{0};

  ArtTag art;
  bool is_resumed = false;
  std::vector<Event> events;  // so far
  std::vector<Input> last_inputs;
  bool is_handed_over =
      false;  // a moment ago, so its players are on their way with their hands ready
};

}  // namespace hookline

#endif
