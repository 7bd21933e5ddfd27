hookline_library(lobby
  board_requests.cpp cup.cpp fair_share.cpp fleet.cpp fleet_rooms.cpp lobby.cpp membership.cpp moderation.cpp
  overview.cpp quick_play.cpp race_lifecycle.cpp room.cpp room_directory.cpp room_messages.cpp
  room_moderation.cpp room_orders.cpp room_rules.cpp routing.cpp sessions.cpp storage_quota.cpp
  track_cache.cpp unlocks.cpp vote.cpp welcome.cpp
  PUBLIC hookline_catalog hookline_persistence)
