foreach(part core postgresql sqlite3)
  find_library(HOOKLINE_SOCI_${part} soci_${part} REQUIRED)
  list(APPEND soci ${HOOKLINE_SOCI_${part}})
endforeach()
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)

hookline_library(persistence
  append_file.cpp ban_store.cpp cup_store.cpp folder_claim.cpp journal.cpp player_boards.cpp pruning.cpp ratings.cpp
  recovery.cpp result_store.cpp rivalry.cpp storage.cpp storage_queue.cpp ticket.cpp
  sql/boards.cpp sql/connection_pool.cpp sql/database.cpp sql/database_address.cpp
  sql/migrations.cpp sql/results.cpp sql/text_escapes.cpp
  PUBLIC hookline_output hookline_race
  PRIVATE hookline_analysis ${soci} PkgConfig::libpq)
