hookline_system_library(utf8proc libutf8proc)
hookline_library(wire
  car_hint.cpp car_record.cpp input_packet.cpp messages.cpp names.cpp race_messages.cpp snapshot.cpp
  world.cpp world_items.cpp
  PUBLIC hookline_base hookline_codec hookline_protocol hookline_sim
  PRIVATE PkgConfig::utf8proc)
