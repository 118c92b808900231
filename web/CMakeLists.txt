# tools/test-web compares what this prints in the browser with what it prints natively.
add_executable(effect_hashes EXCLUDE_FROM_ALL test/effect_hashes.c)
mote_strict(effect_hashes)
target_link_libraries(effect_hashes PRIVATE mote::io)

if(NOT EMSCRIPTEN)
    return()
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# The view draws its scene with the command's own code.
set(app ${PROJECT_SOURCE_DIR}/app)
file(GLOB scene_files CONFIGURE_DEPENDS ${app}/scene/*.glsl)
add_custom_command(OUTPUT scene_files.c
    COMMAND ${CMAKE_COMMAND} -DTABLE=scene_files -DPART=NAME "-DFILES=${scene_files}" -P ${app}/cli/embedded_files.cmake
    DEPENDS ${scene_files} ${app}/cli/embedded_files.cmake VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS common/*.c engine/*.c ${app}/scene/*.c)
add_executable(engine ${sources} ${app}/cli/embedded_files.c ${CMAKE_CURRENT_BINARY_DIR}/scene_files.c)
target_include_directories(engine PRIVATE . ${app})
mote_strict(engine)
target_link_libraries(engine PRIVATE mote::gl mote::io)
target_link_options(engine PRIVATE
    --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB -sFILESYSTEM=0
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_FUNCTIONS=_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString -Wl,--wrap=mote_texture_builtin)

# A module of its own, which the editor loads only to convert a file. Its build runs it too, to list the formats.
if(TARGET mote::import)
    file(GLOB sources CONFIGURE_DEPENDS common/*.c importer/*.c)
    add_executable(importer ${sources})
    set_target_properties(importer PROPERTIES SUFFIX .mjs)
    target_include_directories(importer PRIVATE .)
    target_include_directories(importer SYSTEM PRIVATE ${STB_INCLUDE_DIR})
    mote_strict(importer)
    target_link_libraries(importer PRIVATE mote::import)
    target_link_options(importer PRIVATE
        --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB
        -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=ccall)
endif()

add_executable(same_bits EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/core/same_bits.c)
target_link_libraries(same_bits PRIVATE mote::core)
foreach(check webgl_materials webgl_swarms webgl_textures)
    add_executable(${check} EXCLUDE_FROM_ALL test/${check}.c)
    mote_strict(${check})
    target_link_libraries(${check} PRIVATE mote::gl)
    target_link_options(${check} PRIVATE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
endforeach()
foreach(check effect_hashes same_bits webgl_materials webgl_swarms webgl_textures)
    set_target_properties(${check} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_options(${check} PRIVATE -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB -sEXIT_RUNTIME)
endforeach()
target_link_options(effect_hashes PRIVATE -sFORCE_FILESYSTEM)
