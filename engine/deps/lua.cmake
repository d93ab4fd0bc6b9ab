# Lua, without the libraries that reach outside a game: io, os, package and debug.
pipit_unpack(lua)

pipit_library(lua ${lua_SOURCE}/src
  lapi lcode lctype ldebug ldo ldump lfunc lgc llex lmem lobject lopcodes lparser lstate lstring
  ltable ltm lundump lvm lzio lauxlib lbaselib lcorolib lmathlib lstrlib ltablib lutf8lib)
target_include_directories(lua SYSTEM PUBLIC ${lua_SOURCE}/src)
# 5.3's math.pow and the like stay, as scripts may use them. POSIX gives the cheaper _longjmp.
target_compile_definitions(lua PUBLIC LUA_COMPAT_5_3
                               PRIVATE $<$<PLATFORM_ID:Linux,Darwin>:LUA_USE_POSIX>)
target_link_libraries(lua PUBLIC m)
