# Those tagged [services] need PostgreSQL, Chromium, promtool, Node or a mount namespace; .ci/run has them.
hookline_program(hookline-hosting-tests
  crash_test.cpp hosted.cpp operations_test.cpp pacing_test.cpp ratings_test.cpp storage_test.cpp test_database.cpp
  LINK hookline_bot hookline_server hookline_test_http hookline_test_main PkgConfig::httplib)
add_dependencies(hookline-hosting-tests hookline hookline-bot)
add_test(NAME hosting COMMAND hookline-hosting-tests)
