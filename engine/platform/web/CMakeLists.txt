# The engine as WebAssembly, with the JavaScript that loads it. `build` runs this and makes the site.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(pipit ${sources} ../capture/frame_history.c ../capture/gif.c ../capture/palette.c)
target_link_libraries(pipit PRIVATE pipit_studio)

# Every visitor downloads these, and little of a frame's time is spent in them.
foreach(layer files studio)
  target_compile_options(pipit_${layer} PRIVATE -Os)
endforeach()

# Each function of page.h becomes the member of that name in Module.page.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.h)
file(READ page.h header)
string(REGEX MATCHALL "page_[a-z_]+\\(" imports "${header}")
list(TRANSFORM imports REPLACE "(.*)\\(" "\\1: \"=Module['page']['\\1']\"")
string(JOIN ",\n" imports ${imports})
file(CONFIGURE OUTPUT imports.js CONTENT "addToLibrary({\n${imports}\n});\n")
set_target_properties(pipit PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/imports.js)

# The stack comes first in memory, so that running out of it traps rather than corrupts.
target_link_options(pipit PRIVATE --no-entry --js-library=${CMAKE_CURRENT_BINARY_DIR}/imports.js
                    -Wno-version-check -Wl,--stack-first -sSTACK_SIZE=4MB -sALLOW_MEMORY_GROWTH
                    -sMODULARIZE -sENVIRONMENT=web -sFORCE_FILESYSTEM
                    -sINCOMING_MODULE_JS_API=instantiateWasm,preRun,print,printErr
                    -sEXPORTED_FUNCTIONS=_free
                    -sEXPORTED_RUNTIME_METHODS=FS,ENV,HEAPU8,HEAPU32,HEAPF32,UTF8ToString,stringToNewUTF8)
