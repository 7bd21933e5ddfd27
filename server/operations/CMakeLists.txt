pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)

file(READ page.css page_style)
file(READ page.js page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css page.js)
configure_file(page_assets.hpp.in page_assets.hpp @ONLY)

hookline_library(operations
  admin_calls.cpp admin_client.cpp agones.cpp answers.cpp http_call.cpp http_service.cpp live_tables.cpp logging.cpp
  metrics.cpp output_queue.cpp page.cpp public_pages.cpp web_service.cpp webhook.cpp
  PUBLIC hookline_server hookline_web
  PRIVATE PkgConfig::curl PkgConfig::prometheus spdlog::spdlog)
target_include_directories(hookline_operations PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
