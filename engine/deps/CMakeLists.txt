# The libraries, as the targets lua, chipmunk, formats and media.
#
# Lua and Chipmunk2D decide the simulation's results, so every build compiles them from pinned
# sources. The rest are the system's, unless the program must stand alone.
include(fetch.cmake)
include(sources.cmake)

# Other people's code is always optimised, and gets neither our warnings nor our sanitizers.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
add_compile_options(-O2 -w -ffp-contract=off -fno-fast-math ${fat_objects})
set(CMAKE_C_EXTENSIONS ON)

include(lua.cmake)
include(chipmunk.cmake)

set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF) # it gains nothing in the rest, and slows links

# Few systems package this one.
pipit_unpack(qrcodegen */c/*)
pipit_library(qrcodegen ${qrcodegen_SOURCE}/c qrcodegen)
target_include_directories(qrcodegen SYSTEM PUBLIC ${qrcodegen_SOURCE}/c)

# Debian 12's is too old to know where a character with its accents ends.
pipit_unpack(unibreak */src/*.c */src/*.h */LICENCE)
pipit_library(unibreak ${unibreak_SOURCE}/src eastasianwidthdef emojidef graphemebreak linebreak
              linebreakdata linebreakdef unibreakbase unibreakdef)
target_include_directories(unibreak SYSTEM PUBLIC ${unibreak_SOURCE}/src)

add_library(formats INTERFACE)
add_library(media INTERFACE)
target_link_libraries(formats INTERFACE qrcodegen unibreak)
if(NOT PIPIT_STANDALONE)
  include(system.cmake)
else()
  add_compile_options($<$<PLATFORM_ID:Linux>:-ffunction-sections> $<$<PLATFORM_ID:Linux>:-fdata-sections>)
  include(formats.cmake)
  if(NOT PIPIT_HEADLESS AND NOT EMSCRIPTEN)
    include(media.cmake)
  endif()
endif()

include(libzip.cmake)
target_link_libraries(formats INTERFACE libzip)

include(notices.cmake)
