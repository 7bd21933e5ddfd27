find_library(CSV_LIBRARY csv REQUIRED)
hookline_library(catalog artworks.cpp catalog.cpp centre_line_csv.cpp
  PUBLIC hookline_toml
  PRIVATE hookline_gltf ${CSV_LIBRARY})
