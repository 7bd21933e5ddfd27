hookline_library(client
  art_cache.cpp client.cpp coach.cpp course_cache.cpp gaps.cpp interpolator.cpp link_simulator.cpp
  local_network.cpp predictor.cpp profile.cpp race_view.cpp server_connection.cpp tick_clock.cpp
  PUBLIC hookline_catalog hookline_transport hookline_wire
  PRIVATE PkgConfig::enet)
