# The libraries that other projects may use, as Hookline::<name>. Those that they link come along.

set(exported_libraries hookline_c_api)
set(waiting hookline_catalog hookline_client hookline_recording)
while(waiting)
  list(POP_FRONT waiting library)
  if(library MATCHES "^hookline_" AND NOT library IN_LIST exported_libraries)
    list(APPEND exported_libraries ${library})
    get_property(links TARGET ${library} PROPERTY LINK_LIBRARIES)
    list(APPEND waiting ${links})
  endif()
endwhile()

foreach(library IN LISTS exported_libraries)
  string(REPLACE hookline_ "" name ${library})
  add_library(Hookline::${name} ALIAS ${library})
  set_property(TARGET ${library} PROPERTY EXPORT_NAME ${name})
endforeach()
