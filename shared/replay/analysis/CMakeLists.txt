find_package(Threads REQUIRED)
hookline_library(analysis
  batch_verify.cpp branch.cpp chart.cpp corners.cpp diagnosis.cpp diff.cpp differences.cpp
  evidence.cpp export.cpp ghost.cpp html_table.cpp input_script.cpp laps.cpp pose_playback.cpp
  pose_reader.cpp report.cpp report_charts.cpp report_links.cpp vocabulary.cpp
  PUBLIC hookline_toml hookline_recording
  PRIVATE hookline_codec hookline_results Threads::Threads)
