add_library(hookline_faulty_disk MODULE faulty_disk.cpp)
hookline_warnings(hookline_faulty_disk)

# Those tagged [services] need PostgreSQL, Chromium, promtool, Node or namespaces; .ci/run has them.
hookline_program(hookline-hosting-tests
  agones_test.cpp community_test.cpp crash_test.cpp database_test.cpp disk_test.cpp fleet_test.cpp
  fleet_trials.cpp hosted.cpp hosted_fleet.cpp http_test.cpp operations_test.cpp
  pacing_test.cpp ratings_test.cpp season_test.cpp storage_test.cpp test_database.cpp visitors_test.cpp
  web_test.cpp
  LINK hookline_bot hookline_server hookline_web hookline_test_http hookline_test_main PkgConfig::enet
       PkgConfig::httplib)
target_compile_definitions(hookline-hosting-tests PRIVATE HOOKLINE_SOURCE="${PROJECT_SOURCE_DIR}"
  HOOKLINE_FAULTY_DISK="$<TARGET_FILE:hookline_faulty_disk>")
add_dependencies(hookline-hosting-tests hookline hookline-bot hookline_faulty_disk)
add_test(NAME hosting COMMAND hookline-hosting-tests ~[fleet]~[.])
add_test(NAME fleet COMMAND hookline-hosting-tests [fleet]~[.])
