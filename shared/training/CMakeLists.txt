hookline_library(training
  balance.cpp controls.cpp demonstrations.cpp episode.cpp feedback.cpp observer.cpp
  PUBLIC hookline_catalog hookline_recording
  PRIVATE hookline_codec)
