hookline_library(race
  course_download.cpp interruptions.cpp live_race.cpp pacer.cpp replicator.cpp sync_policy.cpp
  PUBLIC hookline_net hookline_recording)
