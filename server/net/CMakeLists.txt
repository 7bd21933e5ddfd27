# ICU's data is 30 MB, so only the table that is needed goes into the server.
set(confusables ${CMAKE_CURRENT_BINARY_DIR}/confusables.inc)
if(NOT EXISTS ${confusables})
  try_run(failed built SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/print_confusables.cpp
    LINK_LIBRARIES icui18n icuuc RUN_OUTPUT_VARIABLE table COMPILE_OUTPUT_VARIABLE messages)
  if(NOT built OR failed)
    message(FATAL_ERROR "Cannot list Unicode's confusables, which takes libicu-dev:\n${messages}")
  endif()
  file(WRITE ${confusables} "${table}")
endif()
# For the checkers.
add_library(hookline_print_confusables OBJECT EXCLUDE_FROM_ALL print_confusables.cpp)

hookline_library(net
  address_limits.cpp bans.cpp discovery.cpp gateway.cpp login.cpp look_alikes.cpp secure_connection.cpp
  PUBLIC hookline_settings hookline_transport hookline_wire
  PRIVATE PkgConfig::utf8proc)
target_include_directories(hookline_net PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
