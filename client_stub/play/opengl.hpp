#ifndef HOOKLINE_PLAY_OPENGL_HPP
#define HOOKLINE_PLAY_OPENGL_HPP

#include <SDL_video.h>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

#include "play/platform.hpp"

namespace hookline {

// WebGL 2 or OpenGL 3.3.
inline constexpr int kGlProfile =
    kIsInBrowser ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE;
inline constexpr int kGlMinorVersion = kIsInBrowser ? 0 : 3;
inline constexpr const char* kShaderVersion =
    kIsInBrowser ? "#version 300 es" : "#version 330 core";
inline constexpr const char* kShaderPrelude =
    kIsInBrowser ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n";

}  // namespace hookline

#endif
