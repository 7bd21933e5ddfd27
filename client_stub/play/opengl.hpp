#ifndef HOOKLINE_PLAY_OPENGL_HPP
#define HOOKLINE_PLAY_OPENGL_HPP

#include <epoxy/gl.h>

namespace hookline {

inline constexpr const char* kShaderVersion = "#version 330 core";
inline constexpr const char* kShaderPrelude = "#version 330 core\n";

}  // namespace hookline

#endif
