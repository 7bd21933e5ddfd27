#ifndef HOOKLINE_C_API_VIEWS_HPP
#define HOOKLINE_C_API_VIEWS_HPP

// The client's knowledge as the structs of hookline.h, whose text and arrays live in `store`.

#include <hookline.h>

#include "c_api/store.hpp"
#include "client/client.hpp"

namespace hookline {

inline HooklineVec3 vector_view(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline HooklineQuat quat_view(Quat turn) { return {turn.x, turn.y, turn.z, turn.w}; }
inline std::int32_t index_view(std::uint32_t index, std::uint32_t none = kNone) {
  return index == none ? -1 : static_cast<std::int32_t>(index);
}

HooklineRules rules_view(const RaceView& race, Store& store);
HooklineWorld world_view(const RaceView& race, const RaceState& scene, double now, Store& store);
HooklineVerdict verdict_view(const Outcome& outcome, Store& store);

HooklineOffers view_of(const fb::WelcomeT& welcome, Store& store);
HooklineRooms view_of(const fb::RoomListT& list, Store& store);
HooklineRoom view_of(const fb::RoomStateT& room, std::span<const PublicKey> local, Store& store);
HooklineRoomDetail detail_view(const fb::RoomStateT& room, std::optional<double> starts_in,
                               Store& store);
HooklineOfferDetail detail_view(const fb::WelcomeT& welcome, Store& store);
HooklineBoards view_of(const fb::BoardsT& boards, Store& store);
HooklineGhost view_of(const fb::GhostT& ghost, Store& store);
HooklineChat view_of(const fb::ChatT& chat, Store& store);
HooklineRefusal view_of(const fb::RefusalT& refusal, Store& store);

HooklineRace view_of(const RaceView& race, Store& store);
HooklineScene view_of(const RaceView& race, const RaceState& scene, double now, Store& store);
HooklineEvent view_of(const Event& event, Store& store);
HooklineOutcome view_of(const RaceResult& ended, Store& store);

}  // namespace hookline

#endif
