find_package(EXPAT QUIET)
find_package(TIFF 4.5 QUIET) # the first with error handlers that are not global
find_package(ZLIB QUIET)
find_path(NETTLE_INCLUDE_DIR nettle/base64.h)
find_library(NETTLE_LIBRARY nettle)
if(NOT (EXPAT_FOUND AND TIFF_FOUND AND ZLIB_FOUND AND NETTLE_INCLUDE_DIR AND NETTLE_LIBRARY))
    message(STATUS "Mote: for mote::import, install Expat, libtiff 4.5 or later, Nettle and zlib")
    return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
mote_library(import ${sources})
target_include_directories(mote_import SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${STB_INCLUDE_DIR}/stb
    ${EXPAT_INCLUDE_DIRS} ${TIFF_INCLUDE_DIRS} ${ZLIB_INCLUDE_DIRS} ${NETTLE_INCLUDE_DIR})
# By path, not as imported targets, so that the installed package need not find them again.
target_link_libraries(mote_import PUBLIC mote::io
    PRIVATE ${JANSSON_LIBRARY} ${EXPAT_LIBRARIES} ${TIFF_LIBRARIES} ${ZLIB_LIBRARIES} ${NETTLE_LIBRARY})
if(BUILD_SHARED_LIBS)
    # A shared mote-io hides its file reader, and the parts of the core that it carries.
    get_target_property(hidden mote_io SOURCES)
    list(FILTER hidden INCLUDE REGEX "/io/(file|number|path|welder)\\.c$|\\.\\./|/format")
    target_sources(mote_import PRIVATE ${hidden})
endif()
