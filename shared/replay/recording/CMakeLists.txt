hookline_library(recording
  attendance.cpp chunk_file.cpp playback.cpp recorder.cpp recording.cpp retuning.cpp tick_block.cpp
  verify.cpp
  PUBLIC hookline_base hookline_codec hookline_sim hookline_wire
  PRIVATE hookline_toml)
