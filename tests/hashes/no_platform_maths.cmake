# Fails if the simulation's libraries call a function whose rounding differs between platforms.
execute_process(COMMAND ${NM} --undefined-only ${LIBRARIES}
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES " U memcpy\n")
  message(FATAL_ERROR "nm did not list the undefined symbols")
endif()
set(inexact "a?(sin|cos|tan)h?|sincos|atan2|exp|exp2|expm1|log|log2|log10|log1p|pow|fmod|cbrt|hypot|fma")
string(REGEX MATCHALL " U (__)?(${inexact})[fl]?(_finite)?\n" found "${symbols}")
if(found)
  message(FATAL_ERROR "The simulation calls the platform's maths:\n${found}")
endif()
