file(STRINGS include/hookline.h abi_line REGEX "HOOKLINE_ABI_VERSION =")
string(REGEX MATCH "[0-9]+" abi_version "${abi_line}")

add_library(hookline_c_api SHARED entry_points.cpp lobby_views.cpp mode_views.cpp pilots.cpp race_views.cpp)
set_target_properties(hookline_c_api PROPERTIES
  OUTPUT_NAME hookline
  SOVERSION ${abi_version}
  VERSION ${abi_version}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  CXX_VISIBILITY_PRESET default # exports.map decides
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(hookline_c_api PUBLIC include PRIVATE ..)
target_link_libraries(hookline_c_api PRIVATE hookline_client)
target_link_options(hookline_c_api PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
hookline_warnings(hookline_c_api)
