set(needs hookline_codec hookline_analysis hookline_results hookline_test_support)

hookline_program(hookline-replay-tests branch_test.cpp diff_test.cpp export_test.cpp
  playback_test.cpp verify_test.cpp
  LINK ${needs} hookline_test_main)
target_compile_definitions(hookline-replay-tests PRIVATE HOOKLINE_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
add_dependencies(hookline-replay-tests hookline)
add_test(NAME replay COMMAND hookline-replay-tests)

hookline_program(hookline-bench-replay replay_bench.cpp LINK ${needs})
add_dependencies(hookline-bench-replay hookline)

hookline_program(hookline-fuzz-recording recording_fuzzer.cpp LINK ${needs})
if(HOOKLINE_FUZZ)
  target_link_options(hookline-fuzz-recording PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz-recording COMMAND hookline-fuzz-recording -seed=1 -runs=500 -len_control=0 -max_len=128)
else()
  set_target_properties(hookline-fuzz-recording PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
