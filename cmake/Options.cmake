# Compiler settings that every target shares, Bullet included.

option(HOOKLINE_WERROR "Treat compiler warnings as errors" OFF)
option(HOOKLINE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(HOOKLINE_SIMULATION_ONLY "Build only the simulation and its hash check" OFF)
option(HOOKLINE_PLAY "Build the window, hookline-play" OFF)
option(HOOKLINE_FUZZ "Build the libFuzzer targets (Clang)" OFF)
set(HOOKLINE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The same objects go into the C API's shared library, which exports nothing else.
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# A fused multiply-add rounds once where other machines round twice.
add_compile_options(-ffp-contract=off -fno-math-errno)
# GCC would clear and copy small structures with `rep`, which is slow to start.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-mstringop-strategy=libcall)
endif()

# GCC spends a tenth of its time collecting garbage, if it starts at 128 MB.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-pipe --param=ggc-min-heapsize=786432)
endif()

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions)
  # Linking at -O2 would need a later Binaryen than conda-forge's.
  add_link_options(-fwasm-exceptions -O1 -sSTACK_SIZE=2MB -sALLOW_MEMORY_GROWTH)
  # These are the same for any machine, but must be kept apart from the C library's beside them.
  set(headers ${PROJECT_BINARY_DIR}/system-headers)
  file(MAKE_DIRECTORY ${headers})
  foreach(name flatbuffers fmt nlohmann stb tiny_gltf.h toml++ xxhash.h)
    file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
  endforeach()
  include_directories(SYSTEM ${headers} ${headers}/stb)
endif()

if(HOOKLINE_SANITIZE)
  add_compile_options(-fsanitize=${HOOKLINE_SANITIZE} -fno-sanitize-recover=all -g1
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${HOOKLINE_SANITIZE})
endif()
if(HOOKLINE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# As PkgConfig::NAME. The browser's build has compiled its own.
function(hookline_system_library name)
  if(NOT EMSCRIPTEN)
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${ARGN})
  endif()
endfunction()

function(hookline_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                         -Wno-missing-field-initializers $<$<BOOL:${HOOKLINE_WERROR}>:-Werror>)
  # Sizes are checked against limits far below 32 bits before they are used.
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32)
  endif()
  # There one file's names would seem to shadow another's.
  if(CMAKE_UNITY_BUILD)
    target_compile_options(${target} PRIVATE -Wno-shadow
      "$<$<CXX_COMPILER_ID:GNU>:-Wshadow=local;-Wno-subobject-linkage>")
  endif()
endfunction()

# hookline_library(NAME SOURCES... [PUBLIC libraries...] [PRIVATE libraries...])
# Its headers are included as "<folder>/<file>.hpp", and only by targets that link it.
function(hookline_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  add_library(hookline_${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${folder} SYMBOLIC)
  target_include_directories(hookline_${name} PUBLIC ${include_root})
  target_link_libraries(hookline_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  hookline_warnings(hookline_${name})
endfunction()

# hookline_program(NAME SOURCES... LINK libraries...)
function(hookline_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  hookline_warnings(${name})
endfunction()
