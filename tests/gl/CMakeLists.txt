add_library(gl_context STATIC)
target_include_directories(gl_context PUBLIC ${PROJECT_SOURCE_DIR}/app)
target_link_libraries(gl_context PUBLIC mote::gl)
if(WIN32)
    target_sources(gl_context PRIVATE ${PROJECT_SOURCE_DIR}/app/offscreen/gl_context_wgl.c)
    target_link_libraries(gl_context PRIVATE opengl32 gdi32 user32)
else()
    find_package(OpenGL REQUIRED COMPONENTS EGL)
    target_sources(gl_context PRIVATE ${PROJECT_SOURCE_DIR}/app/offscreen/gl_context_egl.c)
    target_link_libraries(gl_context PRIVATE OpenGL::EGL)
endif()

add_library(gl_rig STATIC pattern.c rig.c scene.c targets.c tracer.c viewer.c)
target_include_directories(gl_rig PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(gl_rig SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(gl_rig PUBLIC gl_context ${CMOCKA_LIBRARY})

# Mesa gives its newest version unless it is held to the oldest that Mote supports.
foreach(name atlas batching blending cells compressed coordinates depth_copy distortion drivers facing fields fill_rate foliage images labels lights materials memory meshes points shading stalls state strips surfaces swarms textures triangles)
    mote_test(gl_${name} ${name}.c LIBRARIES gl_rig)
    set_tests_properties(gl_${name} PROPERTIES
        ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLES_VERSION_OVERRIDE=3.0")
endforeach()

if(MOTE_IO)
    mote_test(gl_battle battle.c LIBRARIES gl_rig mote::io)
endif()

set_tests_properties(gl_facing gl_swarms PROPERTIES LABELS long)

# Newer versions have more state, which other calls must restore.
add_test(NAME gl_state_newest COMMAND test_gl_state)

if(NOT WIN32)
    find_package(Threads REQUIRED)
    mote_test(gl_threads threads.c LIBRARIES gl_rig Threads::Threads)
    # ThreadSanitizer cannot see the atomics between llvmpipe's own threads, so it runs without them.
    set_tests_properties(gl_threads PROPERTIES ENVIRONMENT LP_NUM_THREADS=0)
endif()
