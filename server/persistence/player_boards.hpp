#ifndef HOOKLINE_PERSISTENCE_PLAYER_BOARDS_HPP
#define HOOKLINE_PERSISTENCE_PLAYER_BOARDS_HPP

// What a player can ask of the database, as the messages that answer.

#include "persistence/data_folder.hpp"
#include "persistence/sql/database.hpp"
#include "wire/messages.hpp"

namespace hookline {

struct Asker {
  std::string key;  // in hex
  std::string name;
};

Bytes boards_message(Database& database, const fb::ReadBoardsT& request,
                     std::span<const Asker> askers);
// A Refusal if the player has no lap there, or its recording is gone.
Bytes ghost_message(Database& database, const DataFolder& folder, const fb::FetchGhostT& request,
                    const Asker& asker);

}  // namespace hookline

#endif
