find_package(Threads REQUIRED)
hookline_library(replay
  batch_verify.cpp branch.cpp chart.cpp diagnosis.cpp diff.cpp differences.cpp export.cpp ghost.cpp
  html_table.cpp input_script.cpp laps.cpp pose_playback.cpp pose_reader.cpp report.cpp
  report_charts.cpp vocabulary.cpp
  PUBLIC hookline_content hookline_recording
  PRIVATE hookline_codec hookline_report Threads::Threads)
