#include "persistence/fleet/journal_copy.hpp"

namespace hookline {

JournalCopy::JournalCopy(const Ticket& ticket, std::string name, ByteSpan head,
                         std::shared_ptr<const Bytes> course)
    : update_{.race = ticket.race,
              .fence = std::max(ticket.fence, 1LL),
              .is_new = true,
              .recording = std::move(name),
              .course = std::move(course),
              .ticket = ticket_start(ticket)} {
  if (!has_recording()) return;
  update_.bytes = chunk_file_start();
  append(kHeadChunk, 0, head);
}

JournalCopy::JournalCopy(const Ticket& ticket, std::string name, ByteSpan recording, bool is_stored)
    : JournalCopy(ticket, std::move(name), {}, nullptr) {
  if (recording.empty()) return;
  const Chunk course = split_into_chunks(recording).chunks.at(1);
  update_.course = std::make_shared<const Bytes>(course.payload.begin(), course.payload.end());
  if (is_stored) {
    update_.is_new = false;
    update_.start = recording.size() - (end_of(course) - course.offset);
    return;
  }
  for (const ByteSpan part : {recording.first(course.offset), recording.subspan(end_of(course))}) {
    update_.bytes.insert(update_.bytes.end(), part.begin(), part.end());
  }
}

void JournalCopy::append(ChunkTag tag, std::uint32_t tick, ByteSpan payload) {
  if (has_recording()) append_chunk(update_.bytes, tag, tick, payload);
}

void JournalCopy::seal(const RaceRecord& result, std::function<void(bool)> on_sealed) {
  const Bytes chunk = ticket_result(result);
  update_.ticket.insert(update_.ticket.end(), chunk.begin(), chunk.end());
  update_.hash = result.outcome.hash;
  on_sealed_ = std::move(on_sealed);
}

void JournalCopy::drop_recording() {
  update_.is_new = true;
  update_.course = nullptr;
  update_.start = 0;
  update_.bytes = Bytes();
}

bool JournalCopy::confirm(const JournalUpdate& written) {
  update_.is_new = false;
  update_.start += written.bytes.size();
  update_.bytes = Bytes(update_.bytes.begin() + std::ssize(written.bytes), update_.bytes.end());
  if (written.hash) on_sealed_(true);
  return written.hash || written.is_discarded;
}

void JournalCopy::lose() {
  is_keeping_up_ = false;
  if (on_sealed_) on_sealed_(false);
}

}  // namespace hookline
