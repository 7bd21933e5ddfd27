# hookline-play as WebAssembly, with the page that holds it.

hookline_program(game main.cpp platform.cpp socket.cpp LINK hookline_play)
target_link_options(game PRIVATE
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sMIN_WEBGL_VERSION=2
  -sMAX_WEBGL_VERSION=2 -sEXPORTED_RUNTIME_METHODS=FS,callMain -sINVOKE_RUN=0 -lwebsocket.js -lembind
  -sDYNAMIC_EXECUTION=0 @${CMAKE_CURRENT_SOURCE_DIR}/for_sdl.rsp
  "SHELL:--embed-file ${PROJECT_SOURCE_DIR}/configs@/share/hookline"
  "SHELL:--embed-file ${HOOKLINE_FONT}@/share/font.ttf")
file(GLOB_RECURSE content ${PROJECT_SOURCE_DIR}/configs/*)
set_property(TARGET game PROPERTY LINK_DEPENDS ${content})
