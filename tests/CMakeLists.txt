if(fat_objects)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
  add_link_options(-fno-lto)
endif()

# Every file in unit/, cli/ and window/ is one test, named and labelled after its folder.
# One that starts threads is labelled `threads` too: in the window, the lab and the captures do. Of
# a command's cases, those that compare values of `--jobs` stand for the rest under ThreadSanitizer.
function(pipit_test folder source file)
  get_filename_component(name ${source} NAME_WE)
  if(folder STREQUAL "cli" AND PIPIT_SANITIZE STREQUAL "thread")
    set(cases --jobs)
  endif()
  add_test(NAME ${folder}/${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run ${file} ${cases})
  set(labels ${folder})
  file(STRINGS ${source} threaded REGEX "--jobs|thread_start")
  if(threaded OR ${folder}/${name} MATCHES "^window/(lab|media)$")
    list(APPEND labels threads)
  endif()
  set_tests_properties(${folder}/${name} PROPERTIES LABELS "${labels}" TIMEOUT 600
                       ENVIRONMENT PIPIT_BUILD=${PROJECT_BINARY_DIR})
endfunction()

# Makes the program FOLDER_NAME of each FOLDER/NAME.c, and the target `group` of them all.
function(pipit_programs group folder)
  add_custom_target(${group})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${folder}_${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${folder}_${name} PRIVATE pipit_engine ${ARGN})
    add_dependencies(${group} ${folder}_${name})
    if(folder STREQUAL "unit")
      pipit_test(unit ${source} $<TARGET_FILE:unit_${name}>)
    elseif(folder STREQUAL "fuzz")
      target_compile_options(fuzz_${name} PRIVATE -Wno-missing-prototypes)
    endif()
  endforeach()
endfunction()

pipit_programs(unit_tests unit cmocka)
pipit_programs(benchmarks bench)
pipit_programs(soaks soak cmocka)
pipit_programs(fuzzers fuzz -fsanitize=fuzzer) # these link only with PIPIT_FUZZ

foreach(folder cli window)
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*.lua)
  foreach(script IN LISTS scripts)
    pipit_test(${folder} ${script} ${script})
  endforeach()
endforeach()
