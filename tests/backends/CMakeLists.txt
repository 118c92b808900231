file(GLOB gallery CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/effects/gallery ${PROJECT_SOURCE_DIR}/effects/gallery/*.json)
list(TRANSFORM gallery REPLACE "(.*)\\.json" "\"\\1\"")
list(JOIN gallery "," gallery)
file(CONFIGURE OUTPUT gallery_names.inl CONTENT "${gallery}\n")

add_library(backend_scenes STATIC contents.c picture.c scenes.c ${PROJECT_SOURCE_DIR}/app/scene/preview_motion.c
    ${PROJECT_SOURCE_DIR}/app/viewer/stb_image_write.c)
target_include_directories(backend_scenes PUBLIC ${PROJECT_SOURCE_DIR}/app
    PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/bench ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(backend_scenes SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR} ${STB_INCLUDE_DIR})
target_compile_definitions(backend_scenes PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(backend_scenes PUBLIC mote::io ${CMOCKA_LIBRARY})

mote_test(backends_coverage coverage.c LIBRARIES backend_scenes)

# compare_backend(NAME LIBRARY...) makes the test backends_NAME, if mote::NAME is built.
function(compare_backend name)
    set(offscreen ${PROJECT_SOURCE_DIR}/app/offscreen)
    if(TARGET mote::${name})
        mote_test(backends_${name} compare.c ${offscreen}/gl.c ${offscreen}/${name}.c
            LIBRARIES backend_scenes gl_context mote::${name} ${ARGN})
        target_compile_definitions(test_backends_${name} PRIVATE BACKEND=offscreen_${name})
    endif()
endfunction()

# Against itself, which checks the scenes. A comparison with another back end does that too.
if(NOT TARGET mote::vulkan)
    compare_backend(gl)
    set_tests_properties(backends_gl PROPERTIES LABELS long)
endif()
compare_backend(vulkan ${CMAKE_DL_LIBS})
if(TARGET test_backends_vulkan)
    target_sources(test_backends_vulkan PRIVATE ${PROJECT_SOURCE_DIR}/app/offscreen/vulkan_host.c)
    set_tests_properties(backends_vulkan PROPERTIES FAIL_REGULAR_EXPRESSION "Validation Error|VUID-" ENVIRONMENT
        "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation;VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT")
    excuse_driver_leaks(backends_vulkan test_backends_vulkan)
endif()
compare_backend(d3d11 d3d11 dxgi dxguid)
compare_backend(sdl_gpu SDL3::SDL3)
if(TARGET test_backends_sdl_gpu)
    # That turns the validation layers on, which report on the standard output.
    target_compile_definitions(test_backends_sdl_gpu PRIVATE OFFSCREEN_DEBUG_MODE=true)
    set_tests_properties(backends_sdl_gpu PROPERTIES FAIL_REGULAR_EXPRESSION "Validation Error|VUID-")
endif()
