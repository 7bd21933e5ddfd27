#include "c_api/views.hpp"

namespace hookline {
namespace {

const char* const* texts(const std::vector<std::string>& names, Store& store) {
  return store.list(names, [&](const std::string& name) { return store.text(name); });
}

HooklineMember member_view(const fb::RoomPlayerT& player, std::span<const PublicKey> local,
                           Store& store) {
  const PublicKey key = key_from(player.identity).value_or(PublicKey{});
  const auto own = std::ranges::find(local, key);
  return {.name = store.text(player.name),
          .key = store.text(hex_of(key)),
          .vehicle = store.text(player.vehicle),
          .ability = store.text(player.ability),
          .vote = store.text(player.vote),
          .local_player = own == local.end() ? -1 : static_cast<std::int32_t>(own - local.begin()),
          .is_ready = truth(player.ready),
          .is_spectator = truth(player.spectator),
          .unlocked = player.unlocked};
}

}  // namespace

HooklineOffers view_of(const fb::WelcomeT& welcome, Store& store) {
  const auto offer_view = [&](const auto& offer) {
    return HooklineOffer{store.text(offer->name), store.text(offer->description)};
  };
  const auto mode_view = [&](const auto& mode) {
    return HooklineMode{.name = store.text(mode->name),
                        .description = store.text(mode->description),
                        .vehicles = texts(mode->vehicles, store),
                        .vehicle_count = count_of(mode->vehicles),
                        .has_abilities = truth(mode->has_abilities)};
  };
  const auto stage_view = [&](const auto& stage) {
    return HooklineStage{.name = store.text(stage->name),
                         .title = store.text(stage->title),
                         .description = store.text(stage->description),
                         .modes = texts(stage->modes, store),
                         .mode_count = count_of(stage->modes),
                         .unlock_order = stage->unlock_order};
  };
  return {.modes = store.list(welcome.modes, mode_view),
          .vehicles = store.list(welcome.vehicles, offer_view),
          .abilities = store.list(welcome.abilities, offer_view),
          .stages = store.list(welcome.stages, stage_view),
          .cups = store.list(welcome.cups, offer_view),
          .mode_count = count_of(welcome.modes),
          .vehicle_count = count_of(welcome.vehicles),
          .ability_count = count_of(welcome.abilities),
          .stage_count = count_of(welcome.stages),
          .cup_count = count_of(welcome.cups)};
}

HooklineRooms view_of(const fb::RoomListT& list, Store& store) {
  const auto summary_view = [&](const auto& room) {
    return HooklineRoomSummary{.name = store.text(room->name),
                               .mode = store.text(room->mode),
                               .players = room->players,
                               .max_players = room->max_players,
                               .has_password = truth(room->has_password),
                               .is_racing = truth(room->racing)};
  };
  return {store.list(list.rooms, summary_view), count_of(list.rooms)};
}

HooklineRoom view_of(const fb::RoomStateT& room, std::span<const PublicKey> local, Store& store) {
  const auto member = [&](const auto& player) { return member_view(*player, local, store); };
  const auto standing = [&](const auto& row) {
    return HooklineStanding{store.text(row->name), row->points};
  };
  return {.name = store.text(room.name),
          .mode = store.text(room.mode),
          .stage = store.text(room.stage),
          .cup = store.text(room.cup),
          .members = store.list(room.players, member),
          .standings = store.list(room.cup_standings, standing),
          .member_count = count_of(room.players),
          .standing_count = count_of(room.cup_standings),
          .laps = room.laps,
          .min_players = room.min_players,
          .fill_to = room.fill_to,
          .is_racing = truth(room.racing),
          .cup_races_done = room.cup_races_done,
          .cup_races = room.cup_races};
}

HooklineRoomDetail detail_view(const fb::RoomStateT& room, std::optional<double> starts_in,
                               Store& store) {
  const auto member = [](const auto& player) {
    return HooklineMemberDetail{player->colour, truth(player->owner), truth(player->muted),
                                player->kick_votes, player->kick_votes_needed};
  };
  return {.members = store.list(room.players, member),
          .difficulty = store.text(room.difficulty),
          .paused_by = store.text(room.paused_by),
          .qualifying = store.text(room.qualifying),
          .starts_in_s = starts_in.value_or(-1),
          .is_public = truth(room.is_public),
          .is_held = truth(room.held),
          .opens_stages = truth(room.open_stages)};
}

HooklineOfferDetail detail_view(const fb::WelcomeT& welcome, Store& store) {
  const auto vehicle = [&](const auto& offer) {
    return HooklineVehicleDetail{store.text(offer->model), offer->top_speed, offer->acceleration,
                                 offer->traction, offer->mass};
  };
  const auto map = [&](const auto& stage) {
    return HooklineStageMap{store.list(stage->map, std::identity{}), count_of(stage->map) / 2};
  };
  return {store.text(welcome.server_name), texts(welcome.phrases, store),
          store.list(welcome.vehicles, vehicle), store.list(welcome.stages, map),
          count_of(welcome.phrases)};
}

HooklineBoards view_of(const fb::BoardsT& boards, Store& store) {
  const auto row_view = [&](const auto& row) {
    return HooklineBoardRow{store.text(row->name), row->value, static_cast<std::int32_t>(row->rank),
                            truth(row->is_own), truth(row->is_provisional)};
  };
  return {store.text(boards.mode),
          store.text(boards.stage),
          store.list(boards.ratings, row_view),
          store.list(boards.laps, row_view),
          count_of(boards.ratings),
          count_of(boards.laps)};
}

HooklineGhost view_of(const fb::GhostT& ghost, Store& store) {
  const auto lap_view = [&](const auto& lap) {
    return HooklineGhostLap{store.list(lap->path, std::identity{}), lap->seconds,
                            count_of(lap->path) / 8};
  };
  return {store.text(ghost.stage), store.text(ghost.name), store.text(ghost.vehicle),
          store.list(ghost.laps, lap_view), count_of(ghost.laps)};
}

HooklineChat view_of(const fb::ChatT& chat, Store& store) {
  return {store.text(chat.name), store.text(chat.text)};
}

HooklineRefusal view_of(const fb::RefusalT& refusal, Store& store) {
  return {store.text(refusal.text), static_cast<std::int32_t>(refusal.reason)};
}

}  // namespace hookline
