# What `cmake --install` gives, by component. docs/embedding.md lists them.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The programs look for their content at ../share/hookline, so these two places are fixed.
set(content_dir share/hookline)
install(TARGETS hookline hookline-bot DESTINATION bin COMPONENT server)
install(DIRECTORY configs/ DESTINATION ${content_dir} COMPONENT server)
# From scripts/build-web.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/hookline-web DESTINATION share COMPONENT server OPTIONAL)
add_custom_target(installables DEPENDS hookline hookline-bot ${exported_libraries})
if(HOOKLINE_PLAY)
  install(TARGETS hookline-play DESTINATION bin COMPONENT play)
  add_dependencies(installables hookline-play)
endif()

# Laid out as in the repository, so that the pages' links hold.
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/hookline)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${doc_dir} COMPONENT docs)
install(DIRECTORY docs examples DESTINATION ${doc_dir} COMPONENT docs PATTERN __pycache__ EXCLUDE)
install(FILES protocol/README.md DESTINATION ${doc_dir}/protocol COMPONENT docs)
install(FILES docker/Caddyfile DESTINATION ${doc_dir}/docker COMPONENT docs)
install(FILES configs/server.toml DESTINATION ${doc_dir}/configs COMPONENT docs)

set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/hookline)
set(schema_dir ${content_dir}/protocol)
install(FILES client_stub/c_api/include/hookline.h TYPE INCLUDE COMPONENT devel)
install(DIRECTORY protocol/ DESTINATION ${schema_dir} COMPONENT devel FILES_MATCHING PATTERN *.fbs)
install(DIRECTORY ${PROJECT_BINARY_DIR}/generated/protocol DESTINATION ${header_dir} COMPONENT devel)

# Keeps this build's paths and imported targets out of what an installed library asks for.
function(hookline_make_relocatable library)
  foreach(property INCLUDE_DIRECTORIES SYSTEM_INCLUDE_DIRECTORIES COMPILE_OPTIONS)
    get_property(values TARGET ${library} PROPERTY INTERFACE_${property})
    list(TRANSFORM values REPLACE "(.+)" "$<BUILD_INTERFACE:\\1>")
    set_property(TARGET ${library} PROPERTY INTERFACE_${property} ${values})
  endforeach()

  # The system's libraries go by name, so a user of the C API needs none of them to be found.
  # An imported target that is not from pkg-config must be of headers only.
  get_property(links TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
  set(relocatable "")
  foreach(link IN LISTS links)
    if(link MATCHES "PkgConfig::([a-z0-9_]+)")
      list(TRANSFORM ${CMAKE_MATCH_1}_LIBRARIES REPLACE "(.+)" "$<INSTALL_INTERFACE:\\1>"
           OUTPUT_VARIABLE names)
      list(APPEND relocatable "$<BUILD_INTERFACE:${link}>" ${names})
    elseif(link MATCHES "/lib([^/]+)\\.so")
      list(APPEND relocatable "$<BUILD_INTERFACE:${link}>" "$<INSTALL_INTERFACE:${CMAKE_MATCH_1}>")
    elseif(link MATCHES "::")
      list(APPEND relocatable "$<BUILD_INTERFACE:${link}>")
    else()
      list(APPEND relocatable "${link}")
    endif()
  endforeach()
  set_property(TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES ${relocatable})
endfunction()

foreach(library IN LISTS exported_libraries)
  hookline_make_relocatable(${library})
  if(library STREQUAL hookline_c_api)
    set(includes ${CMAKE_INSTALL_INCLUDEDIR})
  else()
    set(includes ${header_dir})
    target_compile_features(${library} INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
  endif()
  install(TARGETS ${library} EXPORT Hookline
    LIBRARY COMPONENT runtime NAMELINK_COMPONENT devel
    ARCHIVE COMPONENT devel
    INCLUDES DESTINATION ${includes})
  get_property(folder TARGET ${library} PROPERTY SOURCE_DIR)
  # Bullet, Lua and ENet stay behind our headers, so their own are not needed.
  if(NOT library MATCHES "_(bullet|lua|c_api)$")
    install(DIRECTORY ${folder} DESTINATION ${header_dir} COMPONENT devel
      FILES_MATCHING PATTERN *.hpp REGEX "/(beast|bullet_.*|enet_host|enet_internals)\\.hpp" EXCLUDE
      PATTERN script EXCLUDE)
  endif()
endforeach()

# The linker may take a user's copy of an inline function for the library's own, so their code
# must round as ours does. Linking with -ffast-math would also flush tiny numbers to zero.
target_compile_options(hookline_math INTERFACE
  "$<INSTALL_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:-fno-fast-math;-ffp-contract=off>>")
target_link_options(hookline_math INTERFACE $<INSTALL_INTERFACE:-fno-fast-math>)

function(hookline_pkg_config pc_name pc_description pc_flags pc_libraries)
  set(folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH pc_to_prefix /${folder} /)
  configure_file(cmake/hookline.pc.in pkgconfig/${pc_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${pc_name}.pc DESTINATION ${folder} COMPONENT devel)
endfunction()

set(archives ${exported_libraries})
list(REMOVE_ITEM archives hookline_c_api)
list(JOIN archives " -l" archives)
hookline_pkg_config(hookline "Hookline's client, with a C API"
  "-I\${prefix}/${CMAKE_INSTALL_INCLUDEDIR}" -lhookline)
hookline_pkg_config(hookline-sim "Hookline's simulation, content, recordings and C++ client"
  "-I\${prefix}/${header_dir} -std=c++20 -fno-fast-math -ffp-contract=off"
  "-Wl,--start-group -l${archives} -Wl,--end-group -fno-fast-math -lcsv -lenet -lsodium -ltinygltf -lutf8proc -lzstd")

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Hookline)
configure_package_config_file(cmake/HooklineConfig.cmake.in package/HooklineConfig.cmake
  INSTALL_DESTINATION ${config_dir} PATH_VARS content_dir schema_dir)
write_basic_package_version_file(package/HooklineConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT Hookline NAMESPACE Hookline:: FILE HooklineTargets.cmake DESTINATION ${config_dir}
  COMPONENT devel)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${config_dir} COMPONENT devel)
