# The libraries of the browser's game, compiled from Debian's sources, under the names by which the
# rest of the build knows the system's own.

enable_language(C)
set(sources ${PROJECT_SOURCE_DIR}/build/web-sources) # from scripts/build-web
add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
add_library(fmt::fmt INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY "FMT_CONSTEVAL=")

# browser_library(NAME FOLDER FILES patterns... [INCLUDES folders...] [DEFINES names...])
function(browser_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FILES;INCLUDES;DEFINES")
  list(TRANSFORM arg_FILES PREPEND ${folder}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${folder}/)
  file(GLOB files ${arg_FILES})
  add_library(${name} STATIC ${files})
  add_library(PkgConfig::${name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${name} SYSTEM PUBLIC ${arg_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
  target_compile_options(${name} PRIVATE -w -Os)
endfunction()

browser_library(csv ${sources}/libcsv FILES libcsv.c INCLUDES .)
set(CSV_LIBRARY csv)
browser_library(utf8proc ${sources}/utf8proc FILES utf8proc.c INCLUDES .)
browser_library(zstd ${sources}/libzstd/lib FILES common/*.c compress/*.c decompress/*.c INCLUDES .
  DEFINES ZSTD_DISABLE_ASM)

set(sodium ${sources}/libsodium/src/libsodium)
configure_file(${sources}/libsodium/builds/msvc/version.h ${sodium}/include/sodium COPYONLY)
browser_library(sodium ${sodium}
  FILES sodium/*.c randombytes/*.c crypto_aead/chacha20poly1305/*/*.c crypto_core/ed25519/ref10/*.c
        crypto_generichash/*.c crypto_generichash/blake2b/*.c crypto_generichash/blake2b/ref/*-ref.c
        crypto_generichash/blake2b/ref/generichash*.c crypto_hash/sha512/cp/*.c crypto_kx/*.c
        crypto_onetimeauth/poly1305/*.c crypto_onetimeauth/poly1305/donna/*.c
        crypto_pwhash/argon2/argon2-core.c crypto_pwhash/argon2/*-ref.c crypto_pwhash/argon2/blake2b-long.c
        crypto_scalarmult/*.c crypto_scalarmult/curve25519/*.c crypto_scalarmult/curve25519/ref10/*.c
        crypto_sign/*.c crypto_sign/ed25519/*.c crypto_sign/ed25519/ref10/*.c crypto_core/salsa/ref/*.c
        crypto_stream/chacha20/*.c crypto_stream/chacha20/ref/*.c crypto_stream/salsa20/*.c
        crypto_stream/salsa20/ref/*.c crypto_verify/*/*.c
  INCLUDES include DEFINES CONFIGURED NATIVE_LITTLE_ENDIAN)
target_include_directories(sodium PRIVATE ${sodium}/include/sodium)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/single/tinygltf.cpp CONTENT [[
#define TINYGLTF_IMPLEMENTATION
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <tiny_gltf.h>
]])
browser_library(tinygltf ${PROJECT_BINARY_DIR}/single FILES tinygltf.cpp)
target_include_directories(tinygltf PRIVATE ${headers}/nlohmann)
set(TINYGLTF_LIBRARY tinygltf)

browser_library(sdl ${sources}/libsdl2/src
  FILES *.c atomic/*.c audio/*.c cpuinfo/*.c events/*.c file/*.c haptic/*.c joystick/*.c power/*.c
        render/*.c render/software/*.c render/opengles2/*.c sensor/*.c stdlib/*.c thread/*.c
        thread/generic/*.c timer/*.c timer/unix/*.c video/*.c video/yuv2rgb/*.c locale/*.c
        */emscripten/*.c */dummy/*.c audio/disk/*.c loadso/dlopen/*.c
  INCLUDES ../include)
browser_library(graphics ${sources}/imgui
  FILES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp
  INCLUDES . DEFINES IMGUI_IMPL_OPENGL_ES3)
target_link_libraries(graphics PUBLIC sdl tinygltf)
