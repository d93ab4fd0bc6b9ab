# Chipmunk2D. Its assertions stay on: they are what notices a body that has become NaN or infinite,
# and a failed one ends the game with a message.
pipit_unpack(chipmunk)
set(headers ${chipmunk_SOURCE}/include/chipmunk)

pipit_patch(${headers}/chipmunk_types.h
  "#include <math.h>" "#include <math.h>\n#include <chipmunk_hooks.h>"
  "cpfsin sin\n" "cpfsin portable_sin\n"
  "cpfcos cos\n" "cpfcos portable_cos\n"
  "cpfatan2 atan2\n" "cpfatan2 portable_atan2\n"
  "cpfexp exp\n" "cpfexp portable_exp\n"
  "cpfpow pow\n" "cpfpow portable_pow\n")
pipit_patch(${headers}/chipmunk.h
  "#define CP_EXPORT __declspec(dllexport)" "#define CP_EXPORT"
  "cpMessage(#__condition__, __FILE__, __LINE__, 1, 0, __VA_ARGS__); abort();" "chipmunk_abort();"
  "cpMessage(#__condition__, __FILE__, __LINE__, 1, 1, __VA_ARGS__); abort();" "chipmunk_abort();"
  "if(!(__condition__)) cpMessage(#__condition__, __FILE__, __LINE__, 0, 0, __VA_ARGS__)" "")
pipit_patch(${chipmunk_SOURCE}/src/cpSpace.c # the banner
  "#ifndef NDEBUG\n\tstatic cpBool done" "#if 0\n\tstatic cpBool done")

pipit_library(chipmunk ${chipmunk_SOURCE}/src
  chipmunk cpArbiter cpArray cpBBTree cpBody cpCollision cpConstraint cpDampedRotarySpring
  cpDampedSpring cpGearJoint cpGrooveJoint cpHashSet cpPinJoint cpPivotJoint cpPolyShape
  cpRatchetJoint cpRobust cpRotaryLimitJoint cpShape cpSimpleMotor cpSlideJoint cpSpace
  cpSpaceComponent cpSpaceHash cpSpaceQuery cpSpaceStep cpSpatialIndex)
target_include_directories(chipmunk SYSTEM PUBLIC ${chipmunk_SOURCE}/include ${CMAKE_CURRENT_LIST_DIR})
target_compile_options(chipmunk PRIVATE -UNDEBUG)
target_compile_definitions(chipmunk PUBLIC CP_USE_CGTYPES=0)
# The maths is in base/. qsort is reached only from cpBBTreeOptimize, which nothing calls.
target_link_libraries(chipmunk PUBLIC pipit_base)
