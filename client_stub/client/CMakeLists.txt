hookline_library(client
  art_cache.cpp client.cpp coach.cpp course_cache.cpp gaps.cpp interpolator.cpp itinerary.cpp local_network.cpp
  predictor.cpp profile.cpp race_view.cpp server_connection.cpp tick_clock.cpp
  PUBLIC hookline_catalog hookline_transport hookline_wire)
if(NOT EMSCRIPTEN)
  target_sources(hookline_client PRIVATE link_simulator.cpp server_address.cpp)
  target_link_libraries(hookline_client PRIVATE hookline_web PkgConfig::enet)
endif()
