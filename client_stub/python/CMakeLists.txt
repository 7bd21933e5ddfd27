# The package is put together in python/hookline, where PYTHONPATH or a wheel can take it from.
set(package ${PROJECT_BINARY_DIR}/python/hookline)

add_library(hookline_python MODULE batch.cpp bridge.cpp online_agent.cpp)
set_target_properties(hookline_python PROPERTIES
  OUTPUT_NAME native LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/lib)
target_include_directories(hookline_python PRIVATE ..)
target_link_libraries(hookline_python PRIVATE hookline_client hookline_output hookline_training)
# Another Bullet may be in the same process. The old kind of path holds for the libraries' libraries too.
target_link_options(hookline_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--disable-new-dtags)
hookline_warnings(hookline_python)

set(schemas lobby session race)
list(TRANSFORM schemas REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/protocol/\\1.fbs")
add_custom_command(OUTPUT ${package}/fb/Kind.py DEPENDS ${schemas}
  COMMAND flatc --python --gen-object-api -o ${package}/.. ${schemas})
# Always, as flatc empties __init__.py.
file(GLOB modules CONFIGURE_DEPENDS hookline/*.py hookline/py.typed)
add_custom_target(hookline_python_package ALL DEPENDS hookline_python ${package}/fb/Kind.py
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${modules} ${package}
  COMMAND ${CMAKE_COMMAND} -E create_symlink ${PROJECT_SOURCE_DIR}/configs ${package}/content)

if(SKBUILD)
  install(FILES ${modules} DESTINATION hookline)
  install(DIRECTORY ${package}/fb DESTINATION hookline)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/configs/ DESTINATION hookline/content)
  install(TARGETS hookline_python DESTINATION hookline RUNTIME_DEPENDENCY_SET libraries)
  install(RUNTIME_DEPENDENCY_SET libraries DESTINATION hookline/lib
    PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|gcc_s|stdc\\+\\+)\\.so)")
endif()
