foreach(part core postgresql sqlite3)
  find_library(HOOKLINE_SOCI_${part} soci_${part} REQUIRED)
  list(APPEND soci ${HOOKLINE_SOCI_${part}})
endforeach()
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)

hookline_library(storage boards.cpp database.cpp ledger.cpp migrations.cpp ratings.cpp
  PUBLIC hookline_output hookline_sim
  PRIVATE ${soci} PkgConfig::libpq)
