# SDL, by its own build. It loads X11, Wayland and the sound servers when it runs, if they are there.
pipit_unpack(sdl)
# Its table of every function would keep the linker from dropping the unused ones.
pipit_patch(${sdl_SOURCE}/src/dynapi/SDL_dynapi.h "SDL_DYNAMIC_API 1" "SDL_DYNAMIC_API 0")

foreach(feature SHARED TEST RPATH ALTIVEC MMX 3DNOW HAPTIC POWER LOCALE VULKAN OPENGLES
                KMSDRM RPI VIVANTE DIRECTFB OFFSCREEN OSS JACK ESD ARTS NAS SNDIO
                FUSIONSOUND LIBSAMPLERATE PIPEWIRE HIDAPI_LIBUSB VIRTUAL_JOYSTICK CCACHE)
  set(SDL_${feature} OFF CACHE INTERNAL "")
endforeach()
set(SDL2_DISABLE_INSTALL ON CACHE INTERNAL "")
set(SDL2_DISABLE_UNINSTALL ON CACHE INTERNAL "")
set(SDL2_DISABLE_SDL2MAIN ON CACHE INTERNAL "")
add_subdirectory(${sdl_SOURCE} sdl EXCLUDE_FROM_ALL)
# Reading these takes longer than compiling most of its files.
target_precompile_headers(SDL2-static PRIVATE ${sdl_SOURCE}/src/SDL_internal.h <SDL_cpuinfo.h>)
target_compile_options(SDL2-static PRIVATE -fmacro-prefix-map=${sdl_SOURCE}=SDL) # no builder's paths
add_library(sdl INTERFACE)
target_link_libraries(sdl INTERFACE SDL2-static)
target_include_directories(sdl SYSTEM INTERFACE
                           $<TARGET_PROPERTY:SDL2-static,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(sdl INTERFACE SDL_MAIN_HANDLED SDL_DISABLE_IMMINTRIN_H)
