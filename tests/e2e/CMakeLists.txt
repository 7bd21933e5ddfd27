# The programs themselves, as a user runs them.
hookline_program(hookline-e2e-tests balance_test.cpp offline_test.cpp online_test.cpp
  LINK hookline_test_main nlohmann_json::nlohmann_json)
add_dependencies(hookline-e2e-tests hookline hookline-bot)
add_test(NAME e2e COMMAND hookline-e2e-tests)
