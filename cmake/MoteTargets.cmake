# How each of Mote's targets is compiled.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

# SDL.h would include every x86 intrinsic, which takes longer to parse than most files do to compile.
add_compile_definitions(SDL_DISABLE_IMMINTRIN_H)

if(MOTE_SANITIZE)
    add_compile_options(-fsanitize=${MOTE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
    add_link_options(-fsanitize=${MOTE_SANITIZE})
endif()
if(MOTE_SANITIZE MATCHES "fuzzer")
    add_compile_options(-fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/coverage.txt)
endif()

# The warnings for source, as opposed to tests.
function(mote_strict target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${MOTE_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla
            "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
            $<$<BOOL:${MOTE_WERROR}>:-Werror>)
    endif()
endfunction()

# mote_library(gl SOURCE...) makes mote::gl, in the file libmote-gl.
function(mote_library name)
    set(target mote_${name})
    add_library(${target} ${ARGN})
    add_library(mote::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name} OUTPUT_NAME mote-${name} DEFINE_SYMBOL MOTE_EXPORTS
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    mote_strict(${target})
    # A game's own flags must not change the bits, or take infinities away.
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/fp:precise,-fno-fast-math>)
    if(NOT MOTE_INSTALL)
        # In a game's build, a library is compiled only if something links it.
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    if(name STREQUAL "core")
        set_target_properties(${target} PROPERTIES OUTPUT_NAME mote)
        return()
    endif()
    target_link_libraries(${target} PUBLIC mote::core)
    if(BUILD_SHARED_LIBS)
        # A shared core hides its helpers, so each other library carries its own copy.
        target_sources(${target} PRIVATE
            ${PROJECT_SOURCE_DIR}/src/base/error.c ${PROJECT_SOURCE_DIR}/src/base/memory.c
            ${PROJECT_SOURCE_DIR}/src/base/unique.c)
    endif()
endfunction()
