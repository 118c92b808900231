if(MOTE_APP)
    find_package(SDL2 REQUIRED CONFIG)
    add_executable(first_program first_program.c)
    mote_strict(first_program)
    target_link_libraries(first_program PRIVATE mote::gl mote::io SDL2::SDL2)
    # The program looks for its effect in the folder that it is run from.
    set_target_properties(first_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    configure_file(${PROJECT_SOURCE_DIR}/effects/classic/snow.json snow.json COPYONLY)
endif()

if(EMSCRIPTEN AND MOTE_GL AND MOTE_IO)
    add_subdirectory(web)
endif()

if(MOTE_D3D9)
    add_subdirectory(d3d9)
endif()
