#ifndef HOOKLINE_PLAY_SCREENS_SCREENS_HPP
#define HOOKLINE_PLAY_SCREENS_SCREENS_HPP

#include "play/app.hpp"
#include "play/platform.hpp"

namespace hookline {

// How far a session goes before the players have to choose anything.
enum class Entry { kRooms, kLobby, kRace };

std::unique_ptr<Screen> title_screen(App& app);
// These refuse a bad address, track or file.
std::unique_ptr<Screen> local_session(App& app, const LocalRules& rules, Entry entry);
std::unique_ptr<Screen> online_session(App& app, const std::string& server, Entry entry,
                                       std::shared_ptr<const Ghost> ghost = {});
// A local race at once. Where the rules are silent, it is like the one that the ghost drove.
std::unique_ptr<Screen> ghost_session(App& app, LocalRules rules,
                                      const std::shared_ptr<const Ghost>& ghost);
std::unique_ptr<Screen> replay_screen(App& app, const std::filesystem::path& file,
                                      std::shared_ptr<const Ghost> ghost = {},
                                      std::uint32_t tick = 0);

}  // namespace hookline

#endif
