# The libraries. Lua and Chipmunk2D decide the simulation's results, so every build compiles them
# from pinned sources.
include(fetch.cmake)
include(sources.cmake)

# Other people's code is always optimised, and gets neither our warnings nor our sanitizers.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
add_compile_options(-O2 -w -ffp-contract=off -fno-fast-math)
set(CMAKE_C_EXTENSIONS ON)

include(lua.cmake)
include(chipmunk.cmake)
