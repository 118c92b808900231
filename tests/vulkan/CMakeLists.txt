add_library(vulkan_rig STATIC rig.c spy.c ${PROJECT_SOURCE_DIR}/app/offscreen/vulkan_host.c)
target_include_directories(vulkan_rig PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(vulkan_rig SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(vulkan_rig PUBLIC mote::vulkan backend_scenes ${CMAKE_DL_LIBS})

foreach(name failures frames targets)
    mote_test(vulkan_${name} ${name}.c LIBRARIES vulkan_rig)
endforeach()

file(GLOB shader_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
add_custom_command(OUTPUT full.frag.spv
    COMMAND ${PROJECT_SOURCE_DIR}/tools/make-shaders --export . --variant full
            --material ${CMAKE_CURRENT_SOURCE_DIR}/material.glsl
    DEPENDS material.glsl ${shader_sources} VERBATIM)
mote_test(vulkan_materials materials.c full.frag.spv LIBRARIES vulkan_rig)
target_compile_definitions(test_vulkan_materials PRIVATE EXPORTED="${CMAKE_CURRENT_BINARY_DIR}")

# What the layers find as the device is destroyed comes after the rig has stopped listening. Optimising
# lavapipe's shaders would take most of the time.
get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES FAIL_REGULAR_EXPRESSION "VUID-" ENVIRONMENT GALLIVM_PERF=nopt)
foreach(name IN LISTS tests)
    excuse_driver_leaks(${name} test_${name})
endforeach()
