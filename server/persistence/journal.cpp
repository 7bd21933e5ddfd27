#include "persistence/journal.hpp"

#include <fmt/chrono.h>

#include <charconv>
#include <utility>

#include "base/error.hpp"

namespace hookline {

Journal::Paths::Paths(const DataFolder& folder, const std::string& name)
    : ticket(folder.tickets() / text(name, ".ticket")),
      recording(folder.recordings() / text(name, ".hlr")) {}

Journal::Paths::Paths(const DataFolder& folder, std::uint64_t race)
    : Paths(folder,
            fmt::format("{:%Y%m%d-%H%M%S}-{:016x}", fmt::gmtime(std::time(nullptr)), race)) {}

std::optional<std::uint64_t> race_in_name(const std::string& file_name) {
  constexpr std::string_view kShape = "YYYYmmdd-HHMMSS-0123456789abcdef.hlr";
  if (file_name.size() != kShape.size() || !file_name.ends_with(".hlr") ||
      file_name.find_first_not_of("0123456789abcdef-") != kShape.find('.')) {
    return std::nullopt;
  }
  std::uint64_t race = 0;
  std::from_chars(&file_name[kShape.find('0')], &file_name[kShape.find('.')], race, 16);
  return race;
}

Journal::Journal(Paths paths, const Ticket& ticket, const Setup& setup, ByteSpan packed_course)
    : paths_(std::move(paths)), ticket_(paths_.ticket, 0) {
  if (!packed_course.empty()) {
    recorder_.emplace(ChunkWriter(paths_.recording, 0), setup, packed_course);
  }
  write_ticket(ticket_, ticket);
}

Journal::Journal(Paths paths, const Ticket& ticket, std::optional<Recorder> recorder)
    : paths_(std::move(paths)),
      recorder_(std::move(recorder)),
      ticket_(paths_.ticket, ticket.whole_bytes),
      has_result_(ticket.result.has_value()) {}

std::string Journal::retry() {
  const std::string of_recording = recorder_ ? recorder_->writer().retry() : "";
  const std::string of_ticket = ticket_.retry();
  return of_recording.empty() ? of_ticket : of_recording;
}

void Journal::seal(const RaceRecord& result) {
  if (recorder_) recorder_->writer().sync();
  if (!std::exchange(has_result_, true)) add_result(ticket_, result);
  ticket_.sync();
}

}  // namespace hookline
