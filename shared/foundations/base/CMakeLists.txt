hookline_library(base bytes.cpp error.cpp)
