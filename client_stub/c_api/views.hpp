#ifndef HOOKLINE_C_API_VIEWS_HPP
#define HOOKLINE_C_API_VIEWS_HPP

// The client's knowledge as the structs of hookline.h, whose text and arrays live in `store`.

#include <hookline.h>

#include "c_api/store.hpp"
#include "client/client.hpp"

namespace hookline {

HooklineOffers view_of(const fb::WelcomeT& welcome, Store& store);
HooklineRooms view_of(const fb::RoomListT& list, Store& store);
HooklineRoom view_of(const fb::RoomStateT& room, std::span<const PublicKey> local, Store& store);
HooklineChat view_of(const fb::ChatT& chat, Store& store);
HooklineRefusal view_of(const fb::RefusalT& refusal, Store& store);

HooklineRace view_of(const RaceView& race, Store& store);
HooklineScene view_of(const RaceView& race, const RaceState& scene, double now, Store& store);
HooklineEvent view_of(const Event& event, Store& store);
HooklineOutcome view_of(const RaceResult& ended, Store& store);

}  // namespace hookline

#endif
