# Lua 5.4, compiled with the project's flags and the changes of shared/sim/script/lua_build.cpp.

include(FetchContent)

set(unpacked_lua ${PROJECT_SOURCE_DIR}/build/lua-source) # from scripts/setup
if(NOT FETCHCONTENT_SOURCE_DIR_LUA AND EXISTS ${unpacked_lua})
  set(FETCHCONTENT_SOURCE_DIR_LUA ${unpacked_lua})
endif()
FetchContent_Declare(lua
  GIT_REPOSITORY https://github.com/lua/lua.git
  GIT_TAG 6443185167c77adcc8552a3fee7edab7895db1a9 # 5.4.6
  SOURCE_SUBDIR no-cmake-project)
FetchContent_MakeAvailable(lua)

add_library(hookline_lua STATIC ${PROJECT_SOURCE_DIR}/shared/sim/script/lua_build.cpp)
target_include_directories(hookline_lua SYSTEM PUBLIC ${lua_SOURCE_DIR})
target_compile_options(hookline_lua PRIVATE -w)
