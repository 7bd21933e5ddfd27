hookline_library(report csv.cpp exit_code.cpp results_report.cpp
  PUBLIC hookline_base hookline_sim nlohmann_json::nlohmann_json fmt::fmt)
