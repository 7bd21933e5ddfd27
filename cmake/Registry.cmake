# hookline_registry(TARGET TYPE LIST FOLDER SUFFIX NAMES...)
#
# Adds FOLDER/<name>.cpp to TARGET for each name. That file defines `TYPE <name>_SUFFIX()`, and
# the generated function `LIST()` returns them all, so that one line registers a new kind.
function(hookline_registry target type list folder suffix)
  set(declarations "")
  set(entries "")
  foreach(name IN LISTS ARGN)
    target_sources(${target} PRIVATE ${folder}/${name}.cpp)
    string(APPEND declarations "${type} ${name}_${suffix}();\n")
    string(APPEND entries "${name}_${suffix}(), ")
  endforeach()
  file(CONFIGURE OUTPUT ${list}.cpp @ONLY CONTENT [[
#include <array>
#include "sim/@folder@/@suffix@.hpp"
namespace hookline {
@declarations@
std::span<const @type@> @list@() {
  static const std::array all{@entries@};
  return all;
}
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${list}.cpp)
endfunction()
