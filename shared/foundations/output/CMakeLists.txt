hookline_library(output csv.cpp exit_code.cpp formats.cpp html.cpp table.cpp
  PUBLIC hookline_base nlohmann_json::nlohmann_json fmt::fmt)
