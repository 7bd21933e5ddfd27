hookline_library(system clock.cpp descriptor.cpp files.cpp PUBLIC hookline_base)
