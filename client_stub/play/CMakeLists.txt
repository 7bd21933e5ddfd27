pkg_check_modules(graphics REQUIRED IMPORTED_TARGET GLOBAL sdl2 epoxy imgui stb)
find_file(HOOKLINE_FONT DejaVuSans-Bold.ttf PATHS /usr/share/fonts/truetype/dejavu /usr/share/fonts/TTF REQUIRED)

# The one place where a client links the server: local play runs the real thing.
add_library(hookline_local_server STATIC local_server.cpp)
target_include_directories(hookline_local_server PRIVATE ${PROJECT_BINARY_DIR}/include/play)
target_link_libraries(hookline_local_server PRIVATE hookline_server)
hookline_warnings(hookline_local_server)

hookline_library(play
  app.cpp audio.cpp camera.cpp controls.cpp hud.cpp hud_painter.cpp mode_hud.cpp preferences.cpp
  race_scene.cpp renderer.cpp widgets.cpp window.cpp
  art/action_art.cpp art/car_art.cpp art/fixture_art.cpp art/landscape.cpp art/mesh.cpp
  art/road_art.cpp art/theme.cpp
  screens/lobby_panels.cpp screens/main_menu.cpp screens/race_panels.cpp screens/replay_screen.cpp
  screens/session.cpp
  PUBLIC hookline_client hookline_local_server hookline_analysis hookline_results PkgConfig::graphics)
set_source_files_properties(widgets.cpp PROPERTIES COMPILE_DEFINITIONS HOOKLINE_FONT="${HOOKLINE_FONT}")

hookline_program(hookline-play main.cpp LINK hookline_play hookline_cli)
