#include "persistence/journal.hpp"

#include <charconv>
#include <utility>

#include "output/formats.hpp"
#include "recording/recorder.hpp"
#include "system/clock.hpp"

namespace hookline {
namespace {

constexpr mode_t kTicketPermissions = 0600;  // it holds its room's password
constexpr mode_t kRecordingPermissions = 0666;
constexpr double kUsualWriteSeconds = 1;

// The rest is for results, logs and whatever else shares the disk.
void check_room_for(std::size_t bytes, const std::filesystem::path& recording) {
  constexpr std::uintmax_t kMegabyte = 1'000'000;
  const std::filesystem::path folder = recording.parent_path();
  std::error_code error;
  create_directories(folder, error);
  const std::filesystem::space_info disk = space(folder, error);
  const std::uintmax_t reserve = std::min(disk.capacity / 20, 200 * kMegabyte);
  if (error || disk.capacity == 0 || disk.available >= reserve + bytes) return;
  throw std::runtime_error(text(folder.string(), ": No space left for recordings, as the last ",
                                static_cast<double>(reserve) / kMegabyte, " MB are kept free"));
}

}  // namespace

Journal::Paths::Paths(const DataFolder& folder, const std::string& name)
    : ticket(folder.tickets() / text(name, ".ticket")),
      recording(folder.recordings() / text(name, ".hlr")) {}

Journal::Paths::Paths(const DataFolder& folder, std::uint64_t race)
    : Paths(folder, text(utc_text(std::time(nullptr), "%Y%m%d-%H%M%S-"), hash_text(race))) {}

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

Journal::Journal(RetryQueue& disk, Paths paths, const Ticket& ticket,
                 std::shared_ptr<const Setup> setup, std::shared_ptr<const PackedCourse> course)
    : disk_(disk),
      paths_(std::move(paths)),
      has_begun_(false),
      has_recording_(course != nullptr),
      setup_(std::move(setup)),
      course_(std::move(course)),
      ticket_(paths_.ticket, 0, kTicketPermissions) {
  ticket_.append(ticket_start(ticket));
  size_ = ticket_.unsynced_size();
  if (!course_) return;
  recording_.emplace(paths_.recording, 0, kRecordingPermissions);
  size_ += course_->bytes.size();
}

Journal::Journal(RetryQueue& disk, Paths paths, const Ticket& ticket, std::size_t recording_bytes)
    : disk_(disk),
      paths_(std::move(paths)),
      has_begun_(true),
      has_recording_(recording_bytes > 0),
      ticket_(paths_.ticket, ticket.whole_bytes, kTicketPermissions),
      has_result_(ticket.result.has_value()) {
  if (ticket_.is_empty()) ticket_.append(ticket_start(ticket));
  if (has_recording_) recording_.emplace(paths_.recording, recording_bytes, kRecordingPermissions);
}

Journal::Journal(RetryQueue& disk, Paths paths, const Ticket& ticket, ByteSpan recording)
    : disk_(disk),
      paths_(std::move(paths)),
      has_begun_(true),
      has_recording_(!recording.empty()),
      ticket_(paths_.ticket, 0, kTicketPermissions) {
  ticket_.append(ticket_start(ticket));
  if (has_recording_)
    recording_.emplace(paths_.recording, 0, kRecordingPermissions).append(recording);
}

void Journal::write_on() {
  if (!is_held_ || (!has_begun_ && disk_.is_full())) return;
  is_held_ = false;
  has_begun_ = true;
  const std::lock_guard lock(mutex_);
  note_change();
}

void Journal::append(ChunkTag tag, std::uint32_t tick, ByteSpan payload) {
  constexpr std::size_t kMostUnwritten = 2'000'000;
  if (copy_) copy_->append(tag, tick, payload);
  if (!has_recording_) return;
  const std::lock_guard lock(mutex_);
  size_ += payload.size();
  append_chunk(unwritten_, tag, tick, payload);
  if (unwritten_.size() > kMostUnwritten) {
    unwritten_ = Bytes();
    has_recording_ = false;
    orders_.drops_recording = true;
  }
  if (!is_held_) note_change();
}

bool Journal::is_about_to_write() const {
  if (copy_) return copy_->is_about_to_write();
  const std::lock_guard lock(mutex_);
  return expected_by_ != 0 && seconds_now() < expected_by_;
}

void Journal::seal(const RaceRecord& result, std::function<void(bool)> on_sealed) {
  const std::lock_guard lock(mutex_);
  orders_.result = result;
  orders_.sealed_at = seconds_now();
  orders_.on_sealed = std::move(on_sealed);
  note_change();
}

void Journal::remove_ticket() {
  const std::lock_guard lock(mutex_);
  orders_.drops_ticket = true;
  note_change();
}

void Journal::discard() {
  if (copy_) copy_->discard();
  has_recording_ = false;
  const std::lock_guard lock(mutex_);
  orders_.drops_recording = orders_.drops_ticket = true;
  note_change();
}

void Journal::note_change() {
  ++orders_.revision;
  if (!has_begun_) return;
  if (expected_by_ == 0) expected_by_ = seconds_now() + kUsualWriteSeconds;
  if (!std::exchange(has_job_, true)) add_job();
}

void Journal::add_job() {
  disk_.add([self = shared_from_this()] { self->work(); });
}

void Journal::work() {
  std::unique_lock lock(mutex_);
  Orders orders = orders_;
  lock.unlock();
  try {
    carry_out(orders);
  } catch (const std::exception&) {
    lock.lock();
    expected_by_ = -1;  // nothing should wait for it until it works again
    throw;
  }
  lock.lock();
  has_job_ = orders_.revision != orders.revision;
  expected_by_ = has_job_ ? seconds_now() + kUsualWriteSeconds : 0;
  if (has_job_) add_job();
}

void Journal::carry_out(Orders& orders) {
  constexpr double kLongestWaitForRoom = 60;
  if (recording_ &&
      (orders.drops_recording || (orders.result && recording_->is_empty() &&
                                  seconds_now() > orders.sealed_at + kLongestWaitForRoom))) {
    recording_->remove();
    recording_.reset();
    has_lost_recording_ = true;
  }
  if (orders.drops_ticket) {
    if (std::error_code absent; orders.drops_recording) remove(paths_.recording, absent);
    // A ticket that stays is entered again by the next server, which changes nothing.
    ticket_.remove();
    if (recording_ && !recording_->is_empty()) write_recording(true);
    return;
  }
  if (is_sealed_) return;
  ticket_.write();
  if (recording_) write_recording(orders.result.has_value());
  if (!orders.result) return;
  if (recording_) recording_->sync();
  if (has_lost_recording_) orders.result->recording.clear();
  if (!std::exchange(has_result_, true)) ticket_.append(ticket_result(*orders.result));
  ticket_.sync();
  ticket_.close();
  recording_.reset();
  is_sealed_ = true;
  orders.on_sealed(!has_lost_recording_);
}

void Journal::write_recording(bool is_last) {
  constexpr std::size_t kMostUnsynced = 128U << 10U;
  if (recording_->is_empty()) {
    check_room_for(course_->bytes.size(), paths_.recording);
    Bytes start = chunk_file_start();
    append_chunk(start, kHeadChunk, 0, pack_head(*setup_));
    append_chunk(start, kCourseChunk, 0, course_->bytes);
    recording_->append(start);
  } else {
    // While this fails, no more is taken out of the bounded buffer.
    recording_->write();
    if (recording_->unsynced_size() > kMostUnsynced && !is_last) {
      check_room_for(0, paths_.recording);
      recording_->sync();
    }
  }
  std::unique_lock lock(mutex_);
  const Bytes more = std::exchange(unwritten_, {});
  lock.unlock();
  recording_->append(more);
  recording_->write();
}

}  // namespace hookline
