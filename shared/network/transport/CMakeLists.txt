pkg_check_modules(enet REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
hookline_library(transport
  address.cpp cipher.cpp enet_host.cpp enet_internals.cpp enet_transport.cpp identity.cpp
  memory_transport.cpp
  PUBLIC hookline_system
  PRIVATE PkgConfig::enet PkgConfig::sodium)
