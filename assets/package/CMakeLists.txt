# `cmake --install` and CPack. The program finds its games beside itself or at ../share/pipit, so
# any prefix will do.
set(root ${PROJECT_SOURCE_DIR})
set(PIPIT_TEMPLATES ${PROJECT_BINARY_DIR}/templates CACHE PATH "What `pipit export` starts from")

if(WIN32)
  set(programs .)
  set(data .)
  set(documents .)
  install(TARGETS console RUNTIME DESTINATION .)
else()
  set(programs bin)
  set(data share/pipit)
  set(documents share/doc/pipit)
endif()

set(notices ${PROJECT_BINARY_DIR}/NOTICES.txt)
if(PIPIT_STANDALONE)
  include(standalone.cmake)
endif()

install(TARGETS pipit RUNTIME DESTINATION ${programs})
install(DIRECTORY ${root}/scripts ${root}/assets DESTINATION ${data}
        REGEX "/assets/(source|package)$" EXCLUDE)
install(DIRECTORY ${PIPIT_TEMPLATES}/ DESTINATION ${data}/templates USE_SOURCE_PERMISSIONS OPTIONAL)
install(DIRECTORY ${root}/docs DESTINATION ${documents} REGEX "/docs/source$" EXCLUDE)
install(FILES ${root}/README.md ${notices} DESTINATION ${documents})

set(CPACK_STRIP_FILES ON)
string(TOLOWER "pipit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
  include(CPack)
  return()
endif()

install(FILES pipit.desktop DESTINATION share/applications)
install(FILES ${root}/assets/icon.svg DESTINATION share/icons/hicolor/scalable/apps RENAME pipit.svg)
install(FILES ${root}/assets/icon.png DESTINATION share/icons/hicolor/256x256/apps RENAME pipit.png)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME pipit)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/pipit.1)
install(CODE "set(pipit \"$<TARGET_FILE:pipit>\")
              set(template \"${CMAKE_CURRENT_SOURCE_DIR}/pipit.1.in\")
              set(manual \"${manual}\")")
install(SCRIPT manual.cmake)
install(FILES ${manual} DESTINATION share/man/man1)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The Pipit project")
set(CPACK_PACKAGE_DESCRIPTION "Games are Lua scripts. Edit one or move a slider, and the round in progress
goes on with the change. Pipit is for designers, modders and teachers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-quicksand, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-wqy-microhei)
include(CPack)
