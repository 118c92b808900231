if(NOT MOTE_GL OR NOT MOTE_IO)
    message(FATAL_ERROR "The mote command needs MOTE_GL and MOTE_IO. Turn them on, or MOTE_APP off.")
endif()
find_package(SDL2 2.0.22 REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS *.c showcase/*.c)
file(GLOB assets CONFIGURE_DEPENDS showcase/*.glsl ${PROJECT_SOURCE_DIR}/effects/showcase/*.json)
add_custom_command(OUTPUT assets.c
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=assets.c "-DFILES=${assets}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${assets} embed.cmake
    COMMENT "Embedding the showcase's effects and shaders" VERBATIM)

add_executable(mote ${sources} ${CMAKE_CURRENT_BINARY_DIR}/assets.c)
mote_strict(mote)
target_include_directories(mote PRIVATE .)
target_include_directories(mote SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${STB_INCLUDE_DIR}/stb)
target_compile_definitions(mote PRIVATE SDL_MAIN_HANDLED _CRT_SECURE_NO_WARNINGS)
target_link_libraries(mote PRIVATE mote::gl mote::io SDL2::SDL2)

file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
if(BUILD_SHARED_LIBS)
    set_target_properties(mote PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libraries}")
endif()
install(TARGETS mote)
