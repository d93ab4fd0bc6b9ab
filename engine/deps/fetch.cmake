# Finds, checks and unpacks the archives that sources.cmake pins.
#
# They are kept in one folder outside the build, so that each is downloaded once: PIPIT_SOURCES, or
# the user's cache. Whatever the route, an archive is used only if its SHA-256 is the pinned one.

if(NOT PIPIT_SOURCES)
  if(NOT "$ENV{PIPIT_SOURCES}" STREQUAL "")
    set(PIPIT_SOURCES "$ENV{PIPIT_SOURCES}")
  elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(PIPIT_SOURCES "$ENV{XDG_CACHE_HOME}/pipit/sources")
  elseif(NOT "$ENV{HOME}" STREQUAL "")
    set(PIPIT_SOURCES "$ENV{HOME}/.cache/pipit/sources")
  else()
    set(PIPIT_SOURCES "${CMAKE_BINARY_DIR}/sources")
  endif()
endif()
file(TO_CMAKE_PATH "${PIPIT_SOURCES}" PIPIT_SOURCES)
get_filename_component(PIPIT_SOURCES "${PIPIT_SOURCES}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")

# pipit_pin(NAME ARCHIVE SHA256 URL LICENCE_FILE...). ARCHIVE is Debian's name for it.
macro(pipit_pin name archive sha256 url)
  set(${name}_ARCHIVE ${archive})
  set(${name}_SHA256 ${sha256})
  set(${name}_URL ${url})
  set(${name}_LICENCES ${ARGN})
  list(APPEND PINNED ${name})
endmacro()

function(_pipit_is_pinned name file result)
  set(${result} FALSE PARENT_SCOPE)
  if(EXISTS "${file}")
    file(SHA256 "${file}" found)
    if(found STREQUAL ${name}_SHA256)
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Asks the Debian mirror that this machine already uses, with lists of our own and without root.
function(_pipit_download_by_apt name folder)
  execute_process(COMMAND apt-get indextargets --no-release-info --format "$(COMPONENT) $(REPO_URI)"
                  OUTPUT_VARIABLE repositories ERROR_QUIET)
  if(NOT repositories MATCHES "main ([^\n]*/debian(\\.list)?/?)\n")
    return()
  endif()
  set(apt "${PIPIT_SOURCES}/apt")
  file(MAKE_DIRECTORY "${apt}/lists/partial" "${apt}/none")
  # The pinned hash vouches for the archive, so this apt need not hold that release's key.
  file(WRITE "${apt}/sources.list" "deb-src [trusted=yes] ${CMAKE_MATCH_1} ${DEBIAN_RELEASE} main\n")
  set(apt_get apt-get -qq -o "Dir::Etc::SourceList=${apt}/sources.list"
              -o "Dir::Etc::SourceParts=${apt}/none" -o "Dir::State::Lists=${apt}/lists"
              -o "Dir::Cache=${apt}")
  string(REGEX REPLACE "_.*" "" package ${${name}_ARCHIVE})
  execute_process(COMMAND ${apt_get} update OUTPUT_QUIET ERROR_QUIET)
  execute_process(COMMAND ${apt_get} source --download-only --tar-only --only-source ${package}
                  WORKING_DIRECTORY "${folder}" OUTPUT_QUIET ERROR_QUIET)
endfunction()

function(_pipit_download name)
  set(archive ${${name}_ARCHIVE})
  set(partial "${PIPIT_SOURCES}/partial")
  message(STATUS "Downloading ${archive}")
  file(REMOVE_RECURSE "${partial}")
  file(MAKE_DIRECTORY "${partial}")
  _pipit_download_by_apt(${name} "${partial}")
  _pipit_is_pinned(${name} "${partial}/${archive}" found)
  if(NOT found)
    file(DOWNLOAD ${${name}_URL} "${partial}/${archive}" STATUS status INACTIVITY_TIMEOUT 30)
    _pipit_is_pinned(${name} "${partial}/${archive}" found)
  endif()
  if(found)
    file(RENAME "${partial}/${archive}" "${PIPIT_SOURCES}/${archive}")
  endif()
  file(REMOVE_RECURSE "${partial}")
endfunction()

function(_pipit_fetch name)
  set(file "${PIPIT_SOURCES}/${${name}_ARCHIVE}")
  if(NOT EXISTS "${file}")
    file(LOCK "${PIPIT_SOURCES}" DIRECTORY GUARD FUNCTION) # another build may be fetching it too
    if(NOT EXISTS "${file}")
      _pipit_download(${name})
    endif()
  endif()
  _pipit_is_pinned(${name} "${file}" found)
  if(NOT found)
    set(problem "could not be downloaded")
    if(EXISTS "${file}")
      set(problem "is not the pinned file")
    endif()
    message(FATAL_ERROR "${${name}_ARCHIVE} ${problem}. Get it from\n  ${${name}_URL}\n"
                        "and save it as\n  ${file}\n"
                        "or in a folder that PIPIT_SOURCES names. Its SHA-256 is\n  ${${name}_SHA256}")
  endif()
endfunction()

# pipit_unpack(NAME [PATTERN...]) unpacks it, or the paths that match, into the build folder, and
# sets NAME_SOURCE to its top folder. The folder is named after the archive and the files that the
# caller patches, so a change to either starts from a clean copy.
function(pipit_unpack name)
  file(READ "${CMAKE_CURRENT_LIST_FILE}" recipe)
  string(REGEX MATCHALL "pipit_patch\\([^ \n]+" patches "${recipe}")
  string(SHA256 key "${${name}_SHA256}${ARGN}${patches}")
  string(SUBSTRING ${key} 0 8 key)
  set(home "${CMAKE_BINARY_DIR}/deps/${name}")
  if(NOT EXISTS "${home}/${key}")
    _pipit_fetch(${name})
    file(REMOVE_RECURSE "${home}")
    file(ARCHIVE_EXTRACT INPUT "${PIPIT_SOURCES}/${${name}_ARCHIVE}" DESTINATION "${home}/partial"
         PATTERNS ${ARGN})
    file(GLOB top "${home}/partial/*")
    file(RENAME "${top}" "${home}/${key}")
  endif()
  set(${name}_SOURCE "${home}/${key}" PARENT_SCOPE)
endfunction()

# pipit_patch(FILE OLD NEW [OLD NEW]...), once for each file of an unpacked copy. Each OLD must
# occur exactly once. Write the texts as [[bracket arguments]].
function(pipit_patch file)
  if(NOT EXISTS "${file}.orig")
    file(RENAME "${file}" "${file}.orig")
  endif()
  file(READ "${file}.orig" text)
  math(EXPR last "${ARGC} - 1")
  foreach(old RANGE 1 ${last} 2)
    math(EXPR new "${old} + 1")
    string(FIND "${text}" "${ARGV${old}}" first_place)
    string(FIND "${text}" "${ARGV${old}}" last_place REVERSE)
    if(first_place EQUAL -1 OR NOT first_place EQUAL last_place)
      message(FATAL_ERROR "${file} must hold this text exactly once:\n  ${ARGV${old}}")
    endif()
    string(REPLACE "${ARGV${old}}" "${ARGV${new}}" text "${text}")
  endforeach()
  file(WRITE "${file}.new" "${text}")
  configure_file("${file}.new" "${file}" COPYONLY) # keeps its date if nothing changed
endfunction()

# pipit_library(TARGET FOLDER SOURCE...) makes a static library of the C files named, without `.c`.
function(pipit_library target folder)
  list(TRANSFORM ARGN REPLACE "(.+)" "${folder}/\\1.c" OUTPUT_VARIABLE sources)
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
endfunction()
