# The shared library, loaded as an engine would load it, against the real server.
add_test(NAME c-api COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/c_api_test.py)
set_tests_properties(c-api PROPERTIES ENVIRONMENT
  "HOOKLINE_LIBRARY=$<TARGET_SONAME_FILE:hookline_c_api>;HOOKLINE_PROGRAM=$<TARGET_FILE:hookline>")
