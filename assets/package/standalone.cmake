# A standalone program brings its own fonts, and is also the template of an exported game:
# `cmake --install BUILD --component template` copies what an export takes.
set(fonts
    /usr/share/fonts/opentype/inter/Inter-Regular.otf
    /usr/share/fonts/opentype/inter/Inter-SemiBold.otf
    /usr/share/fonts/truetype/quicksand/Quicksand-Bold.ttf
    /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf)

set(debian_packages fonts-inter fonts-quicksand fonts-dejavu-core)
if(MINGW)
  list(APPEND debian_packages mingw-w64-common) # its C library's start-up and printf
endif()
file(READ ${notices} text)
foreach(package IN LISTS debian_packages)
  file(READ /usr/share/doc/${package}/copyright licence)
  string(APPEND text "\n\n======== ${package} ========\n\n${licence}")
endforeach()
set(notices ${CMAKE_CURRENT_BINARY_DIR}/NOTICES.txt)
file(WRITE ${notices} "${text}")

install(FILES ${fonts} DESTINATION ${data}/assets/fonts)

set(in_template COMPONENT template EXCLUDE_FROM_ALL)
install(TARGETS pipit RUNTIME DESTINATION . ${in_template})
install(FILES ${notices} DESTINATION . ${in_template})
install(FILES ${fonts} DESTINATION assets/fonts ${in_template})
