hookline_library(codec art_codec.cpp mode_codec.cpp race_codec.cpp
  PUBLIC hookline_protocol hookline_sim
  PRIVATE hookline_toml)
