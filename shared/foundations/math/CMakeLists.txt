hookline_library(math trig.cpp site_grid.cpp)
