# Debian packages, from `cpack` in the build folder. They are apart so that a server gets no
# graphics, and a game no compiler's files.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Hookline project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "deterministic multiplayer arcade racing")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

# hookline_package(GROUP NAME SECTION DESCRIPTION [COMPONENTS more...] [DEPENDS packages...])
# It holds the component GROUP, and depends on the libraries that its binaries link as well.
function(hookline_package group name section description)
  cmake_parse_arguments(PARSE_ARGV 4 arg "" "" "COMPONENTS;DEPENDS")
  foreach(component ${group} ${arg_COMPONENTS} ${group}_licence)
    string(TOUPPER ${component} upper)
    set(CPACK_COMPONENT_${upper}_GROUP ${group} PARENT_SCOPE)
  endforeach()
  install(FILES LICENSE DESTINATION share/doc/${name} RENAME copyright COMPONENT ${group}_licence)
  string(TOUPPER ${group} upper)
  list(JOIN arg_DEPENDS ", " depends)
  set(CPACK_DEBIAN_${upper}_PACKAGE_NAME ${name} PARENT_SCOPE)
  set(CPACK_DEBIAN_${upper}_PACKAGE_SECTION ${section} PARENT_SCOPE)
  set(CPACK_DEBIAN_${upper}_DESCRIPTION ${description} PARENT_SCOPE)
  set(CPACK_DEBIAN_${upper}_PACKAGE_DEPENDS "${depends}" PARENT_SCOPE)
endfunction()

get_property(abi_version TARGET hookline_c_api PROPERTY SOVERSION)
set(same_version "(= ${PROJECT_VERSION})")

hookline_package(server hookline games "The server, the bot, the stages and the manual."
  COMPONENTS docs)
hookline_package(runtime libhookline${abi_version} libs "The client library, with a C API.")
hookline_package(devel libhookline-dev libdevel "Headers, schemas and the simulation library."
  DEPENDS "hookline ${same_version}" "libhookline${abi_version} ${same_version}" libcsv-dev
          libenet-dev libflatbuffers-dev libsodium-dev libtinygltf-dev libutf8proc-dev libzstd-dev)
if(HOOKLINE_PLAY)
  # It opens the font and OpenGL only as it runs, where no tool can see them.
  hookline_package(play hookline-play games "The window to play in."
    DEPENDS "hookline ${same_version}" fonts-dejavu-core fonts-wqy-microhei libgl1)
endif()

include(CPack)
