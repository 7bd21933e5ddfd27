#ifndef HOOKLINE_LOBBY_WELCOME_HPP
#define HOOKLINE_LOBBY_WELCOME_HPP

#include "base/bytes.hpp"
#include "lobby/track_cache.hpp"

namespace hookline {

// What the server offers. Refuses content that is too much for one message.
Bytes welcome_message(const Settings& settings, const TrackCache& tracks, bool resumed);

}  // namespace hookline

#endif
