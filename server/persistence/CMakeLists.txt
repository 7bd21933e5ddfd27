foreach(part core postgresql sqlite3)
  find_library(HOOKLINE_SOCI_${part} soci_${part} REQUIRED)
  list(APPEND soci ${HOOKLINE_SOCI_${part}})
endforeach()
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq)

hookline_library(persistence
  append_file.cpp cup_store.cpp folder_claim.cpp journal.cpp player_boards.cpp pruning.cpp ratings.cpp
  recovery.cpp result_store.cpp rivalry.cpp rule_store.cpp storage.cpp storage_queue.cpp ticket.cpp
  fleet/exchange.cpp fleet/fleet_store.cpp fleet/journal_copy.cpp fleet/journals.cpp fleet/listings.cpp
  sql/boards.cpp sql/connection_pool.cpp sql/corrections.cpp sql/database.cpp sql/database_address.cpp
  sql/deliveries.cpp sql/migrations.cpp sql/results.cpp sql/rules.cpp sql/text_escapes.cpp
  PUBLIC hookline_output hookline_race
  PRIVATE hookline_analysis hookline_results ${soci} PkgConfig::libpq)
