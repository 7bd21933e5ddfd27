# gymnasium_test.py needs what Debian does not have; tests/python/run installs that.
add_test(NAME python COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/races_test.py)
set_tests_properties(python PROPERTIES ENVIRONMENT
  "PYTHONPATH=${PROJECT_BINARY_DIR}/python;HOOKLINE_PROGRAM=$<TARGET_FILE:hookline>")
