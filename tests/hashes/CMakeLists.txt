hookline_program(hookline-hashes hashes.cpp LINK hookline_test_support)
if(EMSCRIPTEN)
  target_link_options(hookline-hashes PRIVATE -sNODERAWFS)
endif()
add_test(NAME hashes COMMAND hookline-hashes check ${CMAKE_CURRENT_SOURCE_DIR}/expected.txt)
add_test(NAME no-platform-maths
  COMMAND ${CMAKE_COMMAND} -D NM=${CMAKE_NM}
    "-D LIBRARIES=$<TARGET_FILE:hookline_bullet>;$<TARGET_FILE:hookline_lua>;$<TARGET_FILE:hookline_math>;$<TARGET_FILE:hookline_track>;$<TARGET_FILE:hookline_sim>"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/no_platform_maths.cmake)
