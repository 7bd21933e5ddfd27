hookline_library(cli command.cpp PUBLIC hookline_output PRIVATE CLI11::CLI11)
target_compile_definitions(hookline_cli PRIVATE HOOKLINE_VERSION="${PROJECT_VERSION}")
