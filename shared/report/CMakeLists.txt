hookline_library(report csv.cpp exit_code.cpp html.cpp results_report.cpp table.cpp
  PUBLIC hookline_base hookline_sim nlohmann_json::nlohmann_json fmt::fmt)
