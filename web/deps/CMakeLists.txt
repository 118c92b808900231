# The libraries that mote-io and mote-import need, for WebAssembly, from the Debian source packages that
# tools/build-web has unpacked in SOURCES. Their own builds probe the compiler for minutes, so this one states the
# answers.
cmake_minimum_required(VERSION 3.21)
project(mote_web_dependencies C)

add_compile_options(-O2 -w)
add_compile_definitions(NDEBUG)
include_directories(${PROJECT_BINARY_DIR})
foreach(package expat jansson nettle tiff zlib)
    file(GLOB ${package} ${SOURCES}/${package}-*)
endforeach()

# dependency(NAME FOLDER SOURCES name... HEADERS path...) builds and installs libNAME.a. A name is a pattern,
# so it may be of a file that only some releases have.
function(dependency name folder)
    cmake_parse_arguments(PARSE_ARGV 2 given "" "" "SOURCES;HEADERS")
    list(TRANSFORM given_SOURCES REPLACE ".+" "${folder}/\\0.c")
    file(GLOB sources ${given_SOURCES})
    add_library(${name} STATIC ${sources})
    install(TARGETS ${name} DESTINATION lib)
    install(FILES ${given_HEADERS} DESTINATION include)
endfunction()

set(HAVE_FCNTL_H 1)
set(HAVE_STRINGS_H 1)
set(HAVE_SYS_TYPES_H 1)
set(HAVE_UNISTD_H 1)

# Jansson's ready-made settings for Android suit WebAssembly too.
dependency(jansson ${jansson}/src SOURCES * HEADERS ${jansson}/src/jansson.h ${jansson}/android/jansson_config.h)
target_include_directories(jansson PRIVATE ${jansson}/android)
file(CONFIGURE OUTPUT jansson_private_config.h CONTENT "#define HAVE_STDINT_H 1\n#define HAVE_UNISTD_H 1\n")
target_compile_definitions(jansson PRIVATE HAVE_CONFIG_H)

dependency(z ${zlib} SOURCES adler32 crc32 deflate inffast inflate inftrees trees zutil
           HEADERS ${zlib}/zlib.h ${zlib}/zconf.h)

dependency(nettle ${nettle} SOURCES base64-decode)
install(FILES ${nettle}/base64.h ${nettle}/nettle-types.h DESTINATION include/nettle)

file(CONFIGURE OUTPUT expat_config.h CONTENT [[
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_POOR_ENTROPY 1
]])
set(expat ${expat}/expat/lib)
dependency(expat ${expat} SOURCES xcs xmlparse xmlrole xmltok
           HEADERS ${expat}/expat.h ${expat}/expat_external.h)

# With the codecs that image editors use for RGBA: LZW, PackBits and Deflate.
foreach(bits 8 16 32 64)
    set(TIFF_INT${bits}_T int${bits}_t)
    set(TIFF_UINT${bits}_T uint${bits}_t)
endforeach()
foreach(setting HAVE_ASSERT_H HAVE_IEEEFP DEFAULT_EXTRASAMPLE_AS_ALPHA STRIPCHOP_DEFAULT
                LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT)
    set(${setting} 1)
endforeach()
set(HOST_BIG_ENDIAN 0)
set(HOST_FILLORDER FILLORDER_LSB2MSB)
set(SIZEOF_SIZE_T 4)
set(STRIP_SIZE_DEFAULT 8192)
set(TIFF_MAX_DIR_COUNT 1048576)
set(TIFF_SSIZE_T int32_t)
string(REGEX MATCH "[0-9.]+$" LIBTIFF_VERSION ${tiff})
set(tiff ${tiff}/libtiff)
# Release 4.5.0 has this header ready, and later ones have a template.
file(GLOB tiffvers ${tiff}/tiffvers.h ${tiff}/tiffvers.h.cmake.in)
list(GET tiffvers 0 tiffvers)
configure_file(${tiffvers} tiffvers.h)
configure_file(${tiff}/tif_config.h.cmake.in tif_config.h)
configure_file(${tiff}/tiffconf.h.cmake.in tiffconf.h)
set(parts aux close codec color compress dir dirinfo dirread dirwrite dumpmode error flush getimage hash_set lzw
          open packbits predict read strip swab tile unix warning write zip)
list(TRANSFORM parts PREPEND tif_)
dependency(tiff ${tiff} SOURCES ${parts}
           HEADERS ${tiff}/tiff.h ${tiff}/tiffio.h ${PROJECT_BINARY_DIR}/tiffvers.h ${PROJECT_BINARY_DIR}/tiffconf.h)
target_include_directories(tiff PRIVATE ${zlib})
