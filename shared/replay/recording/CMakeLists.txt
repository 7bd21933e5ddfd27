hookline_library(recording chunk_file.cpp recorder.cpp recording.cpp tick_block.cpp verify.cpp
  PUBLIC hookline_base hookline_sim
  PRIVATE hookline_codec hookline_toml)
target_sources(hookline_recording PRIVATE playback.cpp retuning.cpp)
