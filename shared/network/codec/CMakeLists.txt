hookline_library(codec race_codec.cpp
  PUBLIC hookline_protocol hookline_sim
  PRIVATE hookline_toml)
