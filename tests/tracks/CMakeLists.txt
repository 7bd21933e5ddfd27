hookline_library(gltf_writer gltf_writer.cpp PUBLIC hookline_test_support)

hookline_program(hookline-track-tests arena_test.cpp gltf_test.cpp model_stage_test.cpp
  LINK hookline_catalog hookline_gltf_writer hookline_gltf hookline_test_main)
add_test(NAME tracks COMMAND hookline-track-tests)
add_dependencies(hookline-track-tests hookline hookline-bot)

hookline_program(hookline-fuzz-tracks track_fuzzer.cpp
  LINK hookline_catalog hookline_gltf_writer hookline_gltf)
if(HOOKLINE_FUZZ)
  target_link_options(hookline-fuzz-tracks PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz-tracks COMMAND hookline-fuzz-tracks -seed=1 -runs=1000 -len_control=0 -max_len=16384)
else()
  set_target_properties(hookline-fuzz-tracks PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
