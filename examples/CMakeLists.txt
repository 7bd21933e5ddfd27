# A project of its own: copy this folder, and build it against an installed Hookline.
cmake_minimum_required(VERSION 3.25)
project(HooklineExamples LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Hookline 0.1 REQUIRED)
  # A Catalog reads ../share/hookline, counting from the program's folder.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
  file(CREATE_LINK ${Hookline_CONTENT_DIR} ${PROJECT_BINARY_DIR}/share/hookline SYMBOLIC)
endif()

add_executable(example-client client.c)
target_link_libraries(example-client PRIVATE Hookline::c_api m)

add_executable(example-record record.cpp)
target_link_libraries(example-record PRIVATE Hookline::catalog Hookline::recording)

add_executable(example-rewind rewind.cpp)
target_link_libraries(example-rewind PRIVATE Hookline::catalog Hookline::sim)
