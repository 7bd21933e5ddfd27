pkg_check_modules(enet REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
hookline_library(transport address.cpp cipher.cpp datagram_fast_path.cpp host.cpp identity.cpp
  PUBLIC hookline_system
  PRIVATE PkgConfig::enet PkgConfig::sodium)
