# The file formats, from pinned sources. Each library's own build would spend longer probing the
# system than compiling, so the answers, which are the same on all our targets, are given here.
foreach(name zlib jansson utf8proc giflib)
  pipit_unpack(${name})
endforeach()
pipit_unpack(expat */expat/lib/* */expat/COPYING)

pipit_library(zlib ${zlib_SOURCE}
  adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
target_include_directories(zlib SYSTEM PUBLIC ${zlib_SOURCE})

pipit_library(utf8proc ${utf8proc_SOURCE} utf8proc)
target_include_directories(utf8proc SYSTEM PUBLIC ${utf8proc_SOURCE})
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

pipit_library(giflib ${giflib_SOURCE} egif_lib gif_err gif_hash gifalloc openbsd-reallocarray)
target_include_directories(giflib SYSTEM PUBLIC ${giflib_SOURCE})

set(json_inline inline)
set(json_have_long_long 1)
set(json_have_localeconv 0)
set(json_have_atomic_builtins 1)
set(json_have_sync_builtins 0)
configure_file(${jansson_SOURCE}/src/jansson_config.h.in ${jansson_SOURCE}/src/jansson_config.h)
file(CONFIGURE OUTPUT ${jansson_SOURCE}/src/jansson_private_config.h CONTENT "")
pipit_library(jansson ${jansson_SOURCE}/src
  dump error hashtable hashtable_seed load memory pack_unpack strbuffer strconv utf value)
target_include_directories(jansson SYSTEM PUBLIC ${jansson_SOURCE}/src)
target_compile_definitions(jansson PRIVATE HAVE_STDINT_H HAVE_UNISTD_H HAVE_SYS_TIME_H
                           HAVE_GETTIMEOFDAY HAVE_GETPID HAVE_ATOMIC_BUILTINS INITIAL_HASHTABLE_ORDER=3)

file(CONFIGURE OUTPUT ${expat_SOURCE}/expat/lib/expat_config.h CONTENT [[
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_GE 1
#ifndef _WIN32
#define HAVE_GETENTROPY
#endif
]])
if(WIN32)
  set(entropy random_rand_s)
else()
  set(entropy random_getentropy)
endif()
pipit_library(expat ${expat_SOURCE}/expat/lib xmlparse xmlrole xmltok xcs ${entropy})
target_include_directories(expat SYSTEM PUBLIC ${expat_SOURCE}/expat/lib)
target_compile_definitions(expat PUBLIC XML_STATIC)

target_link_libraries(formats INTERFACE zlib jansson expat utf8proc giflib)
