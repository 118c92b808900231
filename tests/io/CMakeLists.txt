add_library(io_pack STATIC pack.c)
target_include_directories(io_pack PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(io_pack SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR} ${JANSSON_INCLUDE_DIR})
target_compile_definitions(io_pack PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(io_pack PUBLIC $<$<C_COMPILER_ID:MSVC>:/utf-8>)
target_link_libraries(io_pack PUBLIC mote::io ${JANSSON_LIBRARY})

foreach(name allocations errors files fonts images limits links meshes misuse)
    mote_test(io_${name} ${name}.c LIBRARIES io_pack)
endforeach()
mote_test(io_scatter_cost scatter_cost.c)
mote_test(io_validate validate.c)
if(NOT BUILD_SHARED_LIBS) # a shared library hides what these call
    foreach(name describe values)
        mote_test(io_${name} ${name}.c LIBRARIES io_pack)
        target_include_directories(test_io_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    endforeach()
    target_sources(test_io_describe PRIVATE reference.c)
    if(NOT CMAKE_CROSSCOMPILING)
        add_subdirectory(every_key)
    endif()
endif()

# Names that not every checkout would keep.
set(folder "${CMAKE_CURRENT_BINARY_DIR}/雪 et fumée")
configure_file(images/alpha.png "${folder}/贴图/Étincelle 1.PNG" COPYONLY)
file(WRITE "${folder}/Effet.JSON"
     [[{"mote": 1, "emitters": [{"name": "火花 d'été", "look": {"texture": "贴图\\Étincelle 1.PNG"}}]}]])
target_compile_definitions(test_io_files PRIVATE DISK_DIR="${CMAKE_CURRENT_BINARY_DIR}")

find_program(LOCALEDEF localedef)
if(WIN32)
    # Wine takes the encoding of file names from the locale.
    set_tests_properties(io_files PROPERTIES ENVIRONMENT LC_ALL=C.UTF-8)
elseif(LOCALEDEF AND NOT CMAKE_CROSSCOMPILING)
    # Few machines have a locale with a decimal comma installed. Without its sources, that one test is skipped.
    if(NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/de_DE/LC_NUMERIC)
        execute_process(COMMAND ${LOCALEDEF} -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE ERROR_QUIET)
    endif()
    set_tests_properties(io_files io_meshes PROPERTIES ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()

file(GLOB gallery CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/effects/gallery/*.json)
list(JOIN gallery "\",\"" gallery)
mote_test(io_gallery gallery.c LIBRARIES mote::io)
target_compile_definitions(test_io_gallery PRIVATE GALLERY_FILES="${gallery}")
set_tests_properties(io_gallery PROPERTIES LABELS long)

if(NOT BUILD_SHARED_LIBS) # a shared library hides the format's table
    mote_test(io_property ../property/agreement.c ../property/game.c ../property/merging.c
        ../property/random_effect.c LIBRARIES mote::io)
    target_include_directories(test_io_property PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(test_io_property PRIVATE GALLERY_FILES="${gallery}")
    mote_test(io_fast_paths fast_paths.c LIBRARIES mote::io)
    target_include_directories(test_io_fast_paths PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()

mote_test(io_recipes recipes.c ${PROJECT_SOURCE_DIR}/examples/fight/recipes.c LIBRARIES mote::io)
target_include_directories(test_io_recipes PRIVATE ${PROJECT_SOURCE_DIR}/examples)
mote_test(io_weather weather.c LIBRARIES mote::io)
mote_test(io_old_snapshots old_snapshots.c LIBRARIES mote::io)
mote_test(io_soak soak.c LIBRARIES mote::io)

if(MOTE_IS_X86_32)
    mote_test(io_x87 x87.c LIBRARIES mote::io)
    target_compile_definitions(test_io_x87 PRIVATE GALLERY_FILES="${gallery}")
endif()
