# The real window under Xvfb, with key events through the X server and SDL's virtual gamepads. The
# tests tagged [screens] need no display.
pkg_check_modules(xtest REQUIRED IMPORTED_TARGET xtst x11)
hookline_program(hookline-window-tests art_test.cpp evening_test.cpp screens_test.cpp sitting.cpp window_test.cpp
  LINK hookline_play hookline_gltf_writer hookline_test_main PkgConfig::xtest)
target_compile_definitions(hookline-window-tests PRIVATE HOOKLINE_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
add_dependencies(hookline-window-tests hookline hookline-bot hookline-play)
add_test(NAME window COMMAND xvfb-run --auto-servernum $<TARGET_FILE:hookline-window-tests> ~[screens]~[.])
add_test(NAME screens COMMAND hookline-window-tests [screens])
set_tests_properties(window screens PROPERTIES
  ENVIRONMENT "SDL_VIDEODRIVER=x11;SDL_AUDIODRIVER=dummy;SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS=1")
set_tests_properties(window PROPERTIES RUN_SERIAL ON)
# X11's macros would break Catch.
set_source_files_properties(sitting.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
