add_library(d3d9_rig STATIC rig.c scenes.c spy.c)
target_include_directories(d3d9_rig PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(d3d9_rig SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(d3d9_rig PUBLIC mote::d3d9 d3d9 ${CMOCKA_LIBRARY})

foreach(name device pixels ring)
    mote_test(d3d9_${name} ${name}.c LIBRARIES d3d9_rig)
endforeach()

if(MOTE_GL)
    mote_test(d3d9_opengl opengl.c twin.c LIBRARIES d3d9_rig gl_rig)
endif()
