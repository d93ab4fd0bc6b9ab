cmake_minimum_required(VERSION 3.18)
project(pipit VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "2D game engine whose games you change while they run")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(PIPIT_WERROR "Treat compiler warnings as errors" OFF)
option(PIPIT_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
option(PIPIT_STANDALONE "Compile every library in, from pinned sources" ${CMAKE_CROSSCOMPILING})
option(PIPIT_HEADLESS "For tests: leave out platform/, so that only headless commands work" OFF)
option(PIPIT_QUICK_TESTS "Compile for longer, so that the unit tests link quickly" OFF)
set(PIPIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Fused multiply-adds round differently, and the simulation must be the same on every build.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes
                    -Wmissing-prototypes -Wvla $<$<BOOL:${PIPIT_WERROR}>:-Werror>)
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  add_compile_options(-Wno-enum-float-conversion) # C's integer constants are enums
endif()
if(EMSCRIPTEN)
  add_compile_options(-Wno-shorten-64-to-32) # Lua gives lengths in 64 bits, and size_t has 32
endif()
if(MINGW)
  add_compile_options(-Wno-float-conversion) # its own isnan and isfinite set this off
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1) # numbers print and parse as C99 says
endif()

if(PIPIT_STANDALONE AND NOT EMSCRIPTEN)
  add_link_options(-Wl,--gc-sections)
  if(NOT PIPIT_HEADLESS)
    enable_language(CXX) # for HarfBuzz and ICU
    set(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES "")
  endif()
endif()

if(PIPIT_SANITIZE)
  add_compile_options(-fsanitize=${PIPIT_SANITIZE} -fno-sanitize-recover=all -O1
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PIPIT_SANITIZE})
endif()
if(PIPIT_FUZZ)
  # Edge counters alone are cheap enough for the same build to run the other tests too.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

# Link-time optimisation redoes most of the work at every link, which would defeat a compiler cache.
if(NOT CMAKE_C_COMPILER_LAUNCHER AND NOT CMAKE_CROSSCOMPILING)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
endif()

if(PIPIT_QUICK_TESTS AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set(fat_objects -ffat-lto-objects) # which also link without that optimisation
  add_compile_options(${fat_objects})
endif()

add_subdirectory(engine)
if(EMSCRIPTEN OR PIPIT_HEADLESS)
  return()
endif()
add_subdirectory(assets/package)

# Programs that draw the pictures in docs/images/.
file(GLOB illustrators CONFIGURE_DEPENDS docs/source/*.c)
foreach(source IN LISTS illustrators)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE pipit_engine)
endforeach()

enable_testing()
add_subdirectory(tests)
