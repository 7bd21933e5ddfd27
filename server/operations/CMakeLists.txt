pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

hookline_library(operations
  admin_client.cpp agones.cpp http_server.cpp http_service.cpp live_tables.cpp logging.cpp
  metrics.cpp output_queue.cpp page.cpp
  PUBLIC hookline_server
  PRIVATE PkgConfig::httplib PkgConfig::prometheus spdlog::spdlog)
