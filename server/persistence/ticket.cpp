#include "persistence/ticket.hpp"

#include <fstream>
#include "codec/race_codec.hpp"
#include "protocol/ticket_generated.h"

namespace hookline {
namespace {

constexpr ChunkTag kRoomChunk{'R', 'O', 'O', 'M'};
constexpr ChunkTag kResultChunk{'R', 'S', 'L', 'T'};

// For each of `count` keys, from a list that may be absent.
Bytes load_each(const flatbuffers::Vector<std::uint8_t>* stored, std::size_t count) {
  Bytes values = stored != nullptr ? load_structs<std::uint8_t>(stored) : Bytes(count);
  if (values.size() != count) refuse("it does not say the same of each player");
  return values;
}

Ticket load_room(const fb::TicketRoom& stored) {
  constexpr std::size_t kMostInACup = 4096;
  const auto load_standing = [](const fb::CupPoints& row) {
    return CupStanding{load_text(row.name()), row.points(), flatbuffers::GetString(row.key())};
  };
  const Bytes circles = load_each(stored.circles(), stored.keys()->size());
  const Bytes networks = load_each(stored.networks(), circles.size());
  std::vector<Origin> origins;
  for (std::size_t seat = 0; seat < circles.size(); ++seat) {
    const auto own = static_cast<std::uint8_t>(seat);
    origins.push_back(stored.circles() != nullptr ? Origin{circles[seat], networks[seat]}
                                                  : Origin{own, own});
    origins.back().network %= Origin::kNetworks;
  }
  const auto load_keys = [](const auto* keys, std::size_t most) {
    return load_tables(keys, most, [](const flatbuffers::String& key) { return key.str(); });
  };
  RoomProgress progress{stored.races_run(),
                        stored.seed(),
                        load_text(stored.cup()),
                        stored.cup_races_done(),
                        load_tables(stored.cup_standings(), kMostInACup, load_standing),
                        load_text(stored.owner()),
                        std::min(static_cast<RoomKind>(stored.kind()), RoomKind::kGathering),
                        stored.skill(),
                        flatbuffers::GetString(stored.track()),
                        load_tables(stored.qualified(), kMaxSeats, load_standing),
                        load_keys(stored.muted(), kMostInACup),
                        load_keys(stored.kept_out(), kMostInACup),
                        flatbuffers::GetString(stored.paused_by())};
  return {stored.race(),
          load_structs<std::uint8_t>(stored.opening()),
          load_keys(stored.keys(), kMaxSeats),
          std::move(progress),
          origins,
          stored.fence()};
}

RaceRecord load_result(const Ticket& ticket, const fb::TicketResult& stored) {
  RaceRecord result{ticket.race,
                    stored.ended(),
                    static_cast<Ending>(stored.ending()),
                    stored.room()->str(),
                    stored.mode()->str(),
                    stored.track()->str(),
                    stored.course(),
                    stored.laps(),
                    stored.recording()->str(),
                    {},
                    load(*stored.outcome())};
  const Bytes standings = load_each(stored.standings(), ticket.keys.size());
  const Bytes drivers = load_each(stored.drivers(), ticket.keys.size());
  const Bytes shared_laps = load_each(stored.shared_laps(), ticket.keys.size());
  bool is_known = stored.ending() < kEndings.size();
  for (std::size_t seat = 0; seat < standings.size(); ++seat) {
    is_known = is_known && standings[seat] < kStandings.size() && drivers[seat] < kDrivers.size();
    result.seats.push_back({ticket.keys[seat], static_cast<Standing>(standings[seat]),
                            ticket.origins[seat], static_cast<Driver>(drivers[seat]),
                            shared_laps[seat] == 0});
  }
  if (!is_known) refuse("its result is not one that this Hookline knows");
  return result;
}

}  // namespace

Bytes ticket_start(const Ticket& ticket) {
  Bytes file = chunk_file_start();
  flatbuffers::FlatBufferBuilder builder;
  Bytes circles;
  Bytes networks;
  for (const Origin origin : ticket.origins) {
    circles.push_back(origin.circle);
    networks.push_back(origin.network);
  }
  const RoomProgress& progress = ticket.progress;
  const auto standings = [&](const std::vector<CupStanding>& rows) {
    return store_tables(builder, rows, [&](const CupStanding& row) {
      return fb::CreateCupPointsDirect(builder, row.name.c_str(), row.points, row.key.c_str());
    });
  };
  const auto room = fb::CreateTicketRoom(
      builder, ticket.race, builder.CreateVector(ticket.opening),
      builder.CreateVectorOfStrings(ticket.keys), progress.races_run, progress.seed,
      builder.CreateString(progress.cup), static_cast<std::uint32_t>(progress.cup_races_done),
      standings(progress.cup_standings), builder.CreateVector(circles),
      builder.CreateVector(networks), builder.CreateString(progress.owner), ticket.fence,
      static_cast<std::uint8_t>(progress.kind), progress.skill,
      builder.CreateString(progress.track), standings(progress.qualified),
      builder.CreateVectorOfStrings(progress.muted),
      builder.CreateVectorOfStrings(progress.kept_out), builder.CreateString(progress.paused_by));
  append_chunk(file, kRoomChunk, 0, finished(builder, room));
  return file;
}

Bytes ticket_result(const RaceRecord& result) {
  Bytes chunk;
  flatbuffers::FlatBufferBuilder builder;
  Bytes standings;
  Bytes drivers;
  Bytes shared_laps;
  for (const RaceRecord::Seat& seat : result.seats) {
    standings.push_back(static_cast<std::uint8_t>(seat.standing));
    drivers.push_back(static_cast<std::uint8_t>(seat.driver));
    shared_laps.push_back(seat.owns_best_lap ? 0 : 1);
  }
  append_chunk(
      chunk, kResultChunk, result.outcome.ticks,
      finished(builder, fb::CreateTicketResultDirect(
                            builder, result.ended, static_cast<std::uint8_t>(result.ending),
                            result.room.c_str(), result.mode.c_str(), result.track.c_str(),
                            result.course, result.laps, result.recording.c_str(), &standings,
                            store(builder, result.outcome), &drivers, &shared_laps)));
  return chunk;
}

Ticket read_ticket(const std::filesystem::path& file) {
  constexpr std::uintmax_t kMostBytes = 16U << 20U;
  std::error_code error;
  const std::uintmax_t size = file_size(file, error);
  if (error) throw std::system_error(error, file.string());
  if (size > kMostBytes) refuse("it is too large to be a ticket");
  Bytes bytes(size);
  if (!std::ifstream(file, std::ios::binary)
           .read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    throw std::system_error(errno, std::generic_category(), file.string());
  }
  return ticket_in(bytes);
}

Ticket ticket_in(ByteSpan bytes) {
  const std::vector chunks = split_into_chunks(bytes).chunks;
  if (chunks.empty() || chunks.front().tag != kRoomChunk) refuse("the ticket names no room");
  const auto aligned = [](const Chunk& chunk) {
    return Bytes(chunk.payload.begin(), chunk.payload.end());
  };
  Ticket ticket = load_room(verified<fb::TicketRoom>(aligned(chunks.front())));
  if (chunks.back().tag == kResultChunk) {
    ticket.result = load_result(ticket, verified<fb::TicketResult>(aligned(chunks.back())));
  }
  ticket.whole_bytes = end_of(chunks.back());
  return ticket;
}

}  // namespace hookline
