cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(mote GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(mote)

find_package(SDL2 REQUIRED CONFIG)
add_executable(game ../game.c ${EMBEDDED_SNOW})
target_compile_definitions(game PRIVATE EMBEDDED)
target_link_libraries(game PRIVATE mote::gl SDL2::SDL2)

add_executable(same_bits ../../core/same_bits.c)
target_link_libraries(same_bits PRIVATE mote::core)
target_compile_options(same_bits PRIVATE -fno-fast-math -ffp-contract=off)
# It is still linked with fast maths, and so runs with flush-to-zero.

if(TARGET mote::io)
    add_executable(loading_game EXCLUDE_FROM_ALL ../game.c)
    target_link_libraries(loading_game PRIVATE mote::io mote::gl SDL2::SDL2)
endif()
