# A library of its own, so that tests and fuzzers can link it. It holds the parts of the command that it uses.
find_package(EXPAT REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_path(NETTLE_INCLUDE_DIR nettle/base64.h REQUIRED)
find_library(NETTLE_LIBRARY nettle REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
set(app ${PROJECT_SOURCE_DIR}/app)
add_library(mote_import STATIC ${sources} ${app}/common.c ${app}/path.c ${app}/stb.c ${app}/suggestion.c)
mote_strict(mote_import)
target_include_directories(mote_import PUBLIC ${app})
target_include_directories(mote_import SYSTEM
    PUBLIC ${JANSSON_INCLUDE_DIR} ${NETTLE_INCLUDE_DIR} PRIVATE ${STB_INCLUDE_DIR} ${STB_INCLUDE_DIR}/stb)
target_compile_definitions(mote_import PUBLIC SDL_MAIN_HANDLED _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
target_link_libraries(mote_import
    PUBLIC mote::io SDL2::SDL2 ZLIB::ZLIB ${NETTLE_LIBRARY} PRIVATE EXPAT::EXPAT TIFF::TIFF ${JANSSON_LIBRARY})
