hookline_system_library(sodium libsodium)
hookline_library(transport address.cpp cipher.cpp identity.cpp
  PUBLIC hookline_system
  PRIVATE PkgConfig::sodium)
if(NOT EMSCRIPTEN)
  hookline_system_library(enet libenet)
  target_sources(hookline_transport PRIVATE
    enet_host.cpp enet_internals.cpp enet_transport.cpp joined_transport.cpp memory_transport.cpp)
  target_link_libraries(hookline_transport PRIVATE PkgConfig::enet)
endif()
