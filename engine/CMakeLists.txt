add_subdirectory(deps)

if(NOT EMSCRIPTEN AND NOT WIN32)
  find_package(Threads REQUIRED)
endif()

# A file whose name ends in one of these is for other builds.
if(WIN32)
  set(other_builds posix)
else()
  set(other_builds windows)
endif()
if(PIPIT_STANDALONE)
  string(APPEND other_builds "|shared")
else()
  string(APPEND other_builds "|standalone")
endif()

# One library a layer, each built on the one before it.
set(below)
function(pipit_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "_(${other_builds})\\.c$|/engine/platform/web/")
  add_library(pipit_${name} STATIC ${sources})
  target_include_directories(pipit_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
                                                  ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(pipit_${name} PUBLIC ${below} ${ARGN})
  set(below pipit_${name} PARENT_SCOPE)
endfunction()

# Writes FOLDER/PREFIX_list.h, with an ENTRY(NAME) for each PREFIX_NAME.c under FOLDER.
function(pipit_list folder prefix)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/${prefix}_*.c)
  list(TRANSFORM sources REPLACE ".*/${prefix}_(.*)\\.c" "ENTRY(\\1)\n")
  list(SORT sources)
  string(JOIN "" entries ${sources})
  file(CONFIGURE OUTPUT ${folder}/${prefix}_list.h CONTENT "${entries}")
endfunction()

pipit_list(script api)
pipit_list(studio tool)
pipit_list(cli cmd)

set(source_dir ${PROJECT_SOURCE_DIR})
if(EMSCRIPTEN)
  set(source_dir /pipit) # where the page puts scripts/ and assets/
elseif(PIPIT_STANDALONE)
  set(source_dir "") # it goes to other people, and must not name its builder's folders
endif()
file(CONFIGURE OUTPUT build_info.h CONTENT [[
#define PIPIT_VERSION "@PROJECT_VERSION@"
#define PIPIT_SOURCE_DIR "@source_dir@"
]] @ONLY)

# Expat 2.9 deprecates calls that have no successors in older releases.
set_source_files_properties(script/tiled/tmx.c PROPERTIES COMPILE_OPTIONS -Wno-deprecated-declarations)

pipit_layer(base ${CMAKE_THREAD_LIBS_INIT} m)
pipit_layer(sim chipmunk)
pipit_layer(draw formats)
pipit_layer(script lua)
pipit_layer(files)
pipit_layer(runtime)
pipit_layer(lab)
pipit_layer(studio)
if(EMSCRIPTEN)
  add_subdirectory(platform/web)
  return()
endif()
if(NOT PIPIT_HEADLESS)
  pipit_layer(platform media)
endif()

add_library(pipit_engine INTERFACE)
target_link_libraries(pipit_engine INTERFACE ${below})

file(GLOB_RECURSE commands CONFIGURE_DEPENDS cli/*.c)
add_executable(pipit ${commands})
target_link_libraries(pipit PRIVATE ${below})
set_target_properties(pipit PROPERTIES LINKER_LANGUAGE C)
if(PIPIT_HEADLESS) # calls into platform/ are left dangling
  target_link_options(pipit PRIVATE -Wl,--unresolved-symbols=ignore-all)
elseif(WIN32)
  target_sources(pipit PRIVATE ${PROJECT_SOURCE_DIR}/assets/package/pipit.rc)
  target_link_options(pipit PRIVATE -mwindows -Wl,--stack,8388608) # the stack that Linux gives
  add_executable(console ${PROJECT_SOURCE_DIR}/assets/package/console_windows.c)
  set_target_properties(console PROPERTIES OUTPUT_NAME pipit SUFFIX .com)
  add_dependencies(pipit console)
endif()
