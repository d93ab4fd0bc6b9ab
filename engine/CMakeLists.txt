find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54)
pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET jansson libzip zlib libqrencode libutf8proc)
pkg_check_modules(MEDIA REQUIRED IMPORTED_TARGET
                  sdl2 SDL2_image SDL2_mixer SDL2_ttf fontconfig pixman-1)
find_library(GIF gif REQUIRED)
find_path(CHIPMUNK_INCLUDE chipmunk/chipmunk.h REQUIRED)
find_path(GIF_INCLUDE gif_lib.h REQUIRED)
include_directories(SYSTEM ${CHIPMUNK_INCLUDE} ${GIF_INCLUDE})

# Chipmunk has no hooks, so a copy of its static library has its calls to the C library renamed, and
# sim/rigid/chipmunk.c answers them. Mach-O puts an underscore before each name.
find_library(CHIPMUNK_ARCHIVE libchipmunk.a REQUIRED)
find_program(OBJCOPY NAMES objcopy llvm-objcopy
             HINTS /opt/homebrew/opt/llvm/bin /usr/local/opt/llvm/bin REQUIRED)
set(CHIPMUNK ${CMAKE_CURRENT_BINARY_DIR}/libchipmunk.a)
set(renames --weaken-symbol cpMessage --weaken-symbol _cpMessage)
foreach(name calloc realloc free abort puts printf __printf_chk sin cos sincos pow)
  list(APPEND renames --redefine-sym ${name}=chipmunk_${name}
                      --redefine-sym _${name}=_chipmunk_${name})
endforeach()
execute_process(COMMAND ${OBJCOPY} -D ${renames} ${CHIPMUNK_ARCHIVE} ${CHIPMUNK}
                RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "${OBJCOPY} could not rename the symbols of ${CHIPMUNK_ARCHIVE}")
endif()

if(WIN32)
  set(other_system posix)
else()
  set(other_system windows)
endif()

# One library a layer, each built on the one before it.
set(below)
function(pipit_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "_${other_system}\\.c$")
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

pipit_layer(base Threads::Threads m)
pipit_layer(sim ${CHIPMUNK})
pipit_layer(draw)
pipit_layer(script PkgConfig::LUA PkgConfig::FORMATS)
pipit_layer(files)
pipit_layer(runtime)
pipit_layer(lab)
pipit_layer(studio)
pipit_layer(platform PkgConfig::MEDIA ${GIF})

add_library(pipit_engine INTERFACE)
target_link_libraries(pipit_engine INTERFACE ${below})

file(CONFIGURE OUTPUT build_info.h CONTENT [[
#define PIPIT_VERSION "@PROJECT_VERSION@"
#define PIPIT_SOURCE_DIR "@PROJECT_SOURCE_DIR@"
]] @ONLY)

file(GLOB_RECURSE commands CONFIGURE_DEPENDS cli/*.c)
add_executable(pipit ${commands})
target_link_libraries(pipit PRIVATE ${below})
if(WIN32)
  target_sources(pipit PRIVATE ${PROJECT_SOURCE_DIR}/assets/package/pipit.rc)
  target_link_options(pipit PRIVATE -mconsole) # SDL asks for none, and the commands need one
endif()
