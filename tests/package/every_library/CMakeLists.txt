# Includes every installed header and links every object of every installed library, so that
# nothing that they need can be missing from the package.
cmake_minimum_required(VERSION 3.25)
project(EveryLibrary LANGUAGES CXX)
find_package(Hookline REQUIRED)

get_property(header_dir TARGET Hookline::sim PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE includes ${header_dir}/*.hpp)
list(TRANSFORM includes REPLACE "(.+)" "#include \"\\1\"")
list(JOIN includes "\n" includes)
configure_file(main.cpp.in main.cpp @ONLY)

add_executable(every-library ${PROJECT_BINARY_DIR}/main.cpp)
get_property(libraries DIRECTORY PROPERTY IMPORTED_TARGETS)
target_link_libraries(every-library PRIVATE ${libraries})
set_property(TARGET every-library PROPERTY LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE ${libraries})
