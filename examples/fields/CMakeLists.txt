add_executable(forest forest.c outdoors.c)
add_executable(impostors impostors.c oak_mesh.c outdoors.c)
foreach(program forest impostors)
    mote_strict(${program})
    target_compile_definitions(${program} PRIVATE SDL_MAIN_HANDLED _CRT_SECURE_NO_WARNINGS)
    target_link_libraries(${program} PRIVATE mote::gl mote::io SDL2::SDL2)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

# `impostors` looks for these in the folder that it is run from.
configure_file(oak.obj oak.obj COPYONLY)
