hookline_system_library(graphics sdl2 epoxy imgui stb)
find_file(HOOKLINE_FONT DejaVuSans-Bold.ttf PATHS /usr/share/fonts/truetype/dejavu /usr/share/fonts/TTF
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(HOOKLINE_EAST_ASIAN_FONT /usr/share/fonts/truetype/wqy/wqy-microhei.ttc CACHE FILEPATH
  "A font for Chinese, Japanese and Korean names")

hookline_library(play
  app.cpp audio.cpp camera.cpp controls.cpp display.cpp preferences.cpp race_scene.cpp
  renderer.cpp window.cpp
  art/action_art.cpp art/car_art.cpp art/fixture_art.cpp art/images.cpp art/landscape.cpp art/mesh.cpp
  art/road_art.cpp art/scenery.cpp art/theme.cpp art/walls.cpp
  hud/advice.cpp hud/hud.cpp hud/mode_hud.cpp hud/rivals.cpp
  screens/course_chooser.cpp screens/lobby_page.cpp screens/options_page.cpp screens/player_card.cpp
  screens/race_page.cpp screens/replay_screen.cpp screens/results_page.cpp screens/rooms_page.cpp
  screens/session.cpp screens/title_screen.cpp screens/visit.cpp
  ui/canvas.cpp ui/fonts.cpp ui/keypad.cpp ui/menu.cpp ui/pictures.cpp ui/touch.cpp
  PUBLIC hookline_client hookline_analysis hookline_results PkgConfig::graphics)
set_source_files_properties(art/images.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-unused-function)
if(EMSCRIPTEN)
  return()
endif()

# The one place where a client links the server: local play runs the real thing.
add_library(hookline_desktop STATIC desktop.cpp local_server.cpp)
target_include_directories(hookline_desktop PRIVATE ${PROJECT_BINARY_DIR}/include/play)
target_link_libraries(hookline_desktop PRIVATE hookline_client hookline_server PkgConfig::graphics)
target_compile_definitions(hookline_desktop PRIVATE
  HOOKLINE_FONT="${HOOKLINE_FONT}" HOOKLINE_EAST_ASIAN_FONT="${HOOKLINE_EAST_ASIAN_FONT}")
hookline_warnings(hookline_desktop)
target_link_libraries(hookline_play PUBLIC hookline_desktop)

hookline_program(hookline-play main.cpp LINK hookline_play hookline_cli)
