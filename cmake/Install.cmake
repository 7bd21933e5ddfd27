# What `cmake --install` gives, by component.

include(GNUInstallDirs)

# The programs look for their content at ../share/hookline, so these two places are fixed.
install(TARGETS hookline hookline-bot DESTINATION bin COMPONENT server)
install(DIRECTORY configs/ DESTINATION share/hookline COMPONENT server)
if(HOOKLINE_PLAY)
  install(TARGETS hookline-play DESTINATION bin COMPONENT play)
endif()
