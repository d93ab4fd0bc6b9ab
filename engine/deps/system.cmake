# The formats and the media, from the system's own packages.
if(APPLE) # Homebrew keeps ICU out of the usual folders
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/icu4c /usr/local/opt/icu4c)
endif()
find_package(PkgConfig REQUIRED)
find_package(GIF REQUIRED)
pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET GLOBAL jansson expat libutf8proc)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
add_library(zlib ALIAS PkgConfig::ZLIB)
pkg_check_modules(MEDIA REQUIRED IMPORTED_TARGET GLOBAL
                  sdl2 SDL2_image SDL2_mixer SDL2_ttf fontconfig pixman-1 icu-uc)
target_include_directories(formats SYSTEM INTERFACE ${GIF_INCLUDE_DIRS})
target_link_libraries(formats INTERFACE PkgConfig::FORMATS zlib ${GIF_LIBRARIES})
# We have our own main, and the headers of vector instructions are slow to read.
target_compile_definitions(media INTERFACE SDL_MAIN_HANDLED SDL_DISABLE_IMMINTRIN_H)
target_link_libraries(media INTERFACE PkgConfig::MEDIA)
