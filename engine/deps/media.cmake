# The window, sound, pictures and text, from pinned sources, with only what Pipit uses.
include(${CMAKE_CURRENT_LIST_DIR}/sdl.cmake)
foreach(name sdl_image sdl_mixer sdl_ttf freetype pixman)
  pipit_unpack(${name})
endforeach()
pipit_unpack(minimp3 */extlibs/headers/minimp3/*)
pipit_unpack(harfbuzz */src/* */COPYING)

# PNG and JPEG. The files for the other formats compile to stubs.
file(GLOB sources ${sdl_image_SOURCE}/src/IMG*.c)
add_library(sdl_image STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(sdl_image SYSTEM PUBLIC ${sdl_image_SOURCE}/include)
target_compile_definitions(sdl_image PRIVATE USE_STBIMAGE LOAD_PNG LOAD_JPG SDL_IMAGE_SAVE_PNG=1
                           SDL_IMAGE_SAVE_JPG=0)
target_link_libraries(sdl_image PUBLIC sdl)

# WAV, Ogg Vorbis and MP3.
pipit_library(sdl_mixer ${sdl_mixer_SOURCE}/src
  effect_position effect_stereoreverse effects_internal mixer music utils codecs/load_aiff
  codecs/load_voc codecs/mp3utils codecs/music_minimp3 codecs/music_ogg_stb codecs/music_wav)
target_include_directories(sdl_mixer SYSTEM PUBLIC ${sdl_mixer_SOURCE}/include
  PRIVATE ${sdl_mixer_SOURCE}/src ${sdl_mixer_SOURCE}/src/codecs ${minimp3_SOURCE}/extlibs/headers)
target_compile_definitions(sdl_mixer PRIVATE MUSIC_WAV MUSIC_OGG OGG_USE_STB MUSIC_MP3_MINIMP3)
target_link_libraries(sdl_mixer PUBLIC sdl)

# TrueType and OpenType outlines.
file(CONFIGURE OUTPUT ${freetype_SOURCE}/include/modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
pipit_library(freetype ${freetype_SOURCE}/src
  base/ftbase base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke
  base/ftsystem autofit/autofit cff/cff gzip/ftgzip psaux/psaux pshinter/pshinter psnames/psnames
  sfnt/sfnt smooth/smooth truetype/truetype)
target_include_directories(freetype SYSTEM PUBLIC ${freetype_SOURCE}/include)
target_compile_definitions(freetype PRIVATE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB
                           "FT_CONFIG_MODULES_H=<modules.h>")
target_link_libraries(freetype PRIVATE zlib)

# HarfBuzz joins the letters of Arabic and the Indian scripts. It needs no C++ library.
file(CONFIGURE OUTPUT ${harfbuzz_SOURCE}/src/config-override.h CONTENT "#undef HB_NO_OPEN\n")
add_library(harfbuzz STATIC EXCLUDE_FROM_ALL ${harfbuzz_SOURCE}/src/harfbuzz.cc)
target_include_directories(harfbuzz SYSTEM PUBLIC ${harfbuzz_SOURCE}/src)
target_compile_definitions(harfbuzz PRIVATE HAVE_FREETYPE HB_LEAN HB_MINI HB_NO_OT_FONT
                           HAVE_CONFIG_OVERRIDE_H $<$<PLATFORM_ID:Linux>:HAVE_PTHREAD>)
target_compile_options(harfbuzz PRIVATE -Os -fno-exceptions -fno-rtti -fno-threadsafe-statics)
target_link_libraries(harfbuzz PRIVATE freetype)

pipit_library(sdl_ttf ${sdl_ttf_SOURCE} SDL_ttf)
target_include_directories(sdl_ttf SYSTEM PUBLIC ${sdl_ttf_SOURCE})
target_compile_definitions(sdl_ttf PRIVATE TTF_USE_HARFBUZZ=1 TTF_USE_SDF=0)
target_link_libraries(sdl_ttf PUBLIC sdl PRIVATE harfbuzz freetype)

# Of ICU, only what orders text that runs both ways. That needs no data file and no C++ library.
pipit_unpack(icu */source/common/* */LICENSE)
# Three calls that Pipit does not need would bring in much of the rest.
pipit_patch(${icu_SOURCE}/source/common/ubidi.cpp
  [[setParaRunsOnly(pBiDi, text, length, paraLevel, pErrorCode)]] [[*pErrorCode = U_UNSUPPORTED_ERROR]]
  [[#include "ubidiimp.h"]] [[#include "ubidiimp.h"
#include <string>
#undef u_strlen
#define u_strlen std::char_traits<char16_t>::length]])
pipit_patch(${icu_SOURCE}/source/common/ubidi_props.cpp
  [[utrie2_enum(&ubidi_props_singleton.trie, nullptr, _enumPropertyStartsRange, sa)]] [[(void)0]])
set(sources cmemory ubidi ubidi_props ubidiln)
list(TRANSFORM sources REPLACE "(.+)" "${icu_SOURCE}/source/common/\\1.cpp")
add_library(icu STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(icu SYSTEM PUBLIC ${icu_SOURCE}/source/common)
target_compile_definitions(icu PUBLIC U_STATIC_IMPLEMENTATION PRIVATE U_COMMON_IMPLEMENTATION)
target_compile_options(icu PRIVATE -std=gnu++17 -Os -fno-exceptions -fno-rtti)

set(PIXMAN_VERSION_MAJOR 0)
set(PIXMAN_VERSION_MINOR 44)
set(PIXMAN_VERSION_MICRO 0)
configure_file(${pixman_SOURCE}/pixman/pixman-version.h.in ${pixman_SOURCE}/pixman/pixman-version.h)
file(GLOB sources ${pixman_SOURCE}/pixman/pixman*.c)
list(FILTER sources EXCLUDE REGEX "-(arm-.*|mips-.*|mmx|vmx|rvv|region|ssse3)\\.c$")
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(FILTER sources EXCLUDE REGEX "-sse2\\.c$")
endif()
add_library(pixman STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(pixman SYSTEM PUBLIC ${pixman_SOURCE}/pixman)
target_compile_definitions(pixman PRIVATE PACKAGE TLS=__thread HAVE_BUILTIN_CLZ
                           TOOLCHAIN_SUPPORTS_ATTRIBUTE_CONSTRUCTOR)
target_compile_options(pixman PRIVATE -fno-strict-aliasing)
if(sources MATCHES "-sse2\\.c")
  target_compile_definitions(pixman PRIVATE USE_SSE2)
endif()

target_link_libraries(media INTERFACE sdl_image sdl_mixer sdl_ttf freetype pixman icu)
