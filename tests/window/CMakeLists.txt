# The real window under Xvfb, with key events through the X server and SDL's virtual gamepads.
pkg_check_modules(xtest REQUIRED IMPORTED_TARGET xtst x11)
hookline_program(hookline-window-tests sitting.cpp window_test.cpp
  LINK hookline_play hookline_test_main PkgConfig::xtest)
target_compile_definitions(hookline-window-tests PRIVATE HOOKLINE_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
add_dependencies(hookline-window-tests hookline hookline-bot hookline-play)
add_test(NAME window COMMAND xvfb-run --auto-servernum $<TARGET_FILE:hookline-window-tests>)
set_tests_properties(window PROPERTIES RUN_SERIAL ON
  ENVIRONMENT "SDL_VIDEODRIVER=x11;SDL_AUDIODRIVER=dummy;SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS=1")
# X11's macros would break Catch.
set_source_files_properties(sitting.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
