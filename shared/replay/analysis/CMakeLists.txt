hookline_library(analysis ghost.cpp laps.cpp pose_playback.cpp pose_reader.cpp vocabulary.cpp
  PUBLIC hookline_toml hookline_recording
  PRIVATE hookline_codec hookline_results)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_sources(hookline_analysis PRIVATE
    batch_verify.cpp branch.cpp chart.cpp corners.cpp diagnosis.cpp diff.cpp differences.cpp
    evidence.cpp export.cpp html_table.cpp input_script.cpp report.cpp report_charts.cpp report_links.cpp)
  target_link_libraries(hookline_analysis PRIVATE Threads::Threads)
endif()
