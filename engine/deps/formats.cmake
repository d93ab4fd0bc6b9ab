# The file formats, from pinned sources. Each library's own build would spend longer probing the
# system than compiling, so the answers, which are the same on all our targets, are given here.
foreach(name zlib libzip jansson utf8proc giflib)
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

# libzip, with deflate alone and no encryption library.
function(configure_libzip)
  foreach(feature FILENO FSEEKO FTELLO SNPRINTF STRCASECMP STRDUP STRTOLL STRTOULL STDBOOL_H
                  STRINGS_H UNISTD_H)
    set(HAVE_${feature} ON)
  endforeach()
  foreach(feature LOCALTIME_S _SNWPRINTF_S MEMCPY_S STRNCPY_S STRERROR_S GETSECURITYINFO)
    set(HAVE_${feature} ${WIN32})
  endforeach()
  set(HAVE_LOCALTIME_R ${UNIX})
  set(HAVE_FCHMOD ${UNIX})
  set(SIZEOF_OFF_T 8)
  set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
  set(ZIP_STATIC ON)
  set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
  foreach(bits 8 16 32 64)
    set(ZIP_INT${bits}_T int${bits}_t)
    set(ZIP_UINT${bits}_T uint${bits}_t)
  endforeach()
  file(GLOB config ${libzip_SOURCE}/*config.h.in)
  file(GLOB zipconf ${libzip_SOURCE}/*zipconf.h.in)
  configure_file(${config} ${libzip_SOURCE}/lib/config.h)
  configure_file(${zipconf} ${libzip_SOURCE}/lib/zipconf.h)
  if(NOT EXISTS ${libzip_SOURCE}/lib/zip_err_str.c)
    execute_process(COMMAND ${CMAKE_COMMAND} -DPROJECT_SOURCE_DIR=${libzip_SOURCE}
                            -P ../cmake/GenerateZipErrorStrings.cmake
                    WORKING_DIRECTORY ${libzip_SOURCE}/lib)
  endif()
endfunction()
configure_libzip()
# Windows lets a pack that is open be renamed or deleted only if the reader agrees.
pipit_patch(${libzip_SOURCE}/lib/zip_source_file_win32_named.c
  "FILE_SHARE_READ | FILE_SHARE_WRITE" "FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE")
file(GLOB sources ${libzip_SOURCE}/lib/zip_*.c)
list(FILTER sources EXCLUDE REGEX "_(bzip2|xz|zstd|crypto_[a-z]+|aes[a-z_]*|uwp)\\.c$")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "_(unix|stdio_named)\\.c$")
else()
  list(FILTER sources EXCLUDE REGEX "_win32[a-z0-9_]*\\.c$")
endif()
add_library(libzip STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(libzip SYSTEM PUBLIC ${libzip_SOURCE}/lib)
target_compile_definitions(libzip PRIVATE _FILE_OFFSET_BITS=64 WIN32_LEAN_AND_MEAN)
target_link_libraries(libzip PRIVATE zlib)
# Most of its hundred files are a few lines long. The sources and algorithms share static names.
set_target_properties(libzip PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
list(FILTER sources INCLUDE REGEX "_(pkware_[a-z]+|compress|win32[a-z0-9_]*|stdio[a-z_]*)\\.c$")
set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_link_libraries(formats INTERFACE libzip zlib jansson expat utf8proc giflib)
