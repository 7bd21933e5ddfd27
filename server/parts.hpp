#ifndef HOOKLINE_SERVER_PARTS_HPP
#define HOOKLINE_SERVER_PARTS_HPP

#include "lobby/lobby.hpp"
#include "net/discovery.hpp"
#include "net/gateway.hpp"
#include "server/server.hpp"

namespace hookline {

// Each uses only those above it.
struct Server::Parts {
  Parts(Settings given, Log given_log, RaceListener on_race_end,
        std::unique_ptr<Transport> transport);

  // reloading.cpp
  // Lays the host's stored rules over the settings, and tells everyone what that has changed.
  void enforce(Rules rules);
  // Returns the settings that cannot change while the server runs. `fresh_tracks` gets the old
  // ones.
  std::vector<std::string> take(const Settings& fresh, TrackCache& fresh_tracks);
  void declare_courses();

  Settings given_settings;
  Settings settings = given_settings;  // with those that the host has stored
  const Log log;
  const bool is_on_udp;
  Mailbox mailbox;
  Storage storage{settings, mailbox, log};
  const Identity identity = Identity::from_file(storage.folder().server_key());
  const AddressRules addresses{settings};
  Bans bans{settings, addresses};
  TrackCache tracks{settings, log};
  Unlocks unlocks{tracks.stages(), settings.open_all_stages};
  const RoomContext context{settings, tracks, unlocks, addresses};
  Pacer pacer{settings};
  Sessions sessions;
  RoomDirectory rooms{context};
  RaceLifecycle races;
  Fleet fleet{settings, sessions, rooms, races, storage.fleet(), log};
  Moderation moderation{context, sessions, rooms, races, fleet, bans, storage.rules(), log};
  Lobby lobby{context, sessions, rooms, races, fleet, moderation, storage, log};
  MemoryNetwork web;
  Gateway gateway;
  Discovery discovery{is_on_udp && settings.discoverable, settings.name,
                      gateway.transport().address(), log};
  std::vector<LeftRace> left_races = storage.recover();
};

}  // namespace hookline

#endif
