if(NOT MOTE_GL OR NOT MOTE_IO)
    message(FATAL_ERROR "The mote command needs MOTE_GL and MOTE_IO. Turn them on, or MOTE_APP off.")
endif()
if(NOT TARGET mote::import)
    message(FATAL_ERROR "The mote command needs MOTE_IMPORT, with Expat, libtiff 4.5 or later, Nettle and zlib.")
endif()
find_package(SDL2 2.0.22 REQUIRED CONFIG)
# Its own CMake package would need a C++ compiler.
find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h REQUIRED)
find_library(ASSIMP_LIBRARY NAMES assimp assimp-vc143-mt assimp-vc142-mt REQUIRED)
find_path(WEBP_INCLUDE_DIR webp/mux.h REQUIRED)
find_library(WEBP_LIBRARY NAMES webp libwebp REQUIRED)
find_library(WEBP_MUX_LIBRARY NAMES webpmux libwebpmux REQUIRED)
find_package(ZLIB REQUIRED)
find_path(NETTLE_INCLUDE_DIR nettle/base64.h REQUIRED)
find_library(NETTLE_LIBRARY nettle REQUIRED)
find_path(CGIF_INCLUDE_DIR cgif.h)
find_library(CGIF_LIBRARY cgif)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/offscreen/[^/]*$")
file(GLOB showcase_files CONFIGURE_DEPENDS showcase/*.glsl ${PROJECT_SOURCE_DIR}/effects/showcase/*.json)
file(GLOB scene_files CONFIGURE_DEPENDS scene/*.glsl)
file(GLOB gallery_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/effects/gallery/*.json)
add_executable(mote ${sources} offscreen/backend_table.c)

# Microsoft's linker takes a manifest as it is, and MinGW's as a resource.
if(WIN32)
    if(MINGW)
        enable_language(RC)
    endif()
    target_sources(mote PRIVATE $<IF:$<BOOL:${MINGW}>,mote.rc,mote.manifest>)
endif()

function(embed table part)
    add_custom_command(OUTPUT ${table}.c
        COMMAND ${CMAKE_COMMAND} -DTABLE=${table} -DPART=${part} "-DFILES=${${table}}"
                -P ${CMAKE_CURRENT_SOURCE_DIR}/cli/embedded_files.cmake
        DEPENDS ${${table}} cli/embedded_files.cmake
        COMMENT "Embedding ${table}" VERBATIM)
    target_sources(mote PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
endfunction()
embed(showcase_files NAME)
embed(scene_files NAME)
embed(gallery_files NAME_WE)

mote_strict(mote)
target_include_directories(mote PRIVATE . ${PROJECT_SOURCE_DIR}/src) # src for edit distances and the OBJ reader
if(BUILD_SHARED_LIBS)
    # A shared mote-io hides that reader, and the parts of the core that it carries.
    file(GLOB format_sources CONFIGURE_DEPENDS ../src/format/*.c)
    target_sources(mote PRIVATE ${format_sources})
    foreach(name base/arena base/error base/hash_set base/memory
            io/file io/number io/obj io/obj_lexer io/path io/polygon io/welder)
        target_sources(mote PRIVATE ../src/${name}.c)
    endforeach()
endif()
target_include_directories(mote SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${STB_INCLUDE_DIR}/stb ${JANSSON_INCLUDE_DIR} ${WEBP_INCLUDE_DIR}
    ${ASSIMP_INCLUDE_DIR} ${NETTLE_INCLUDE_DIR})
target_compile_definitions(mote PRIVATE SDL_MAIN_HANDLED _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
target_link_libraries(mote PRIVATE mote::import mote::gl mote::io SDL2::SDL2 ZLIB::ZLIB ${ASSIMP_LIBRARY} ${JANSSON_LIBRARY}
    ${NETTLE_LIBRARY} ${WEBP_MUX_LIBRARY} ${WEBP_LIBRARY})

# add_backend(NAME LIBRARY...) lets --backend use mote::NAME, if that is built.
function(add_backend name)
    if(TARGET mote::${name})
        target_sources(mote PRIVATE offscreen/${name}.c)
        target_link_libraries(mote PRIVATE mote::${name} ${ARGN})
        set_property(SOURCE offscreen/backend_table.c APPEND PROPERTY COMPILE_DEFINITIONS HAS_BACKEND_${name})
    endif()
endfunction()
add_backend(vulkan ${CMAKE_DL_LIBS})
if(TARGET mote::vulkan)
    target_sources(mote PRIVATE offscreen/vulkan_host.c)
endif()
add_backend(d3d11 d3d11 dxgi dxguid)
if(UNIX AND TARGET mote::sdl_gpu AND TARGET SDL3::SDL3-shared)
    include(offscreen/sdl3_loader.cmake)
endif()

# Not every package manager has cgif.
if(CGIF_INCLUDE_DIR AND CGIF_LIBRARY)
    target_compile_definitions(mote PRIVATE HAS_CGIF)
    target_include_directories(mote SYSTEM PRIVATE ${CGIF_INCLUDE_DIR})
    target_link_libraries(mote PRIVATE ${CGIF_LIBRARY})
else()
    message(WARNING "cgif was not found, so mote render will write no GIFs.")
endif()

file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
if(BUILD_SHARED_LIBS)
    set_target_properties(mote PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libraries}")
endif()
install(TARGETS mote)
install(FILES ${gallery_files} DESTINATION ${CMAKE_INSTALL_DATADIR}/mote/gallery)
