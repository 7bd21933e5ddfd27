hookline_library(client
  client.cpp course_cache.cpp interpolator.cpp link_simulator.cpp predictor.cpp
  profile.cpp race_view.cpp server_connection.cpp tick_clock.cpp
  PUBLIC hookline_catalog hookline_transport hookline_wire
  PRIVATE PkgConfig::enet)
