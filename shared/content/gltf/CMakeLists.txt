find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
hookline_library(gltf gltf.cpp gltf_accessors.cpp gltf_file.cpp
  PUBLIC hookline_track
  PRIVATE ${TINYGLTF_LIBRARY} nlohmann_json::nlohmann_json)
