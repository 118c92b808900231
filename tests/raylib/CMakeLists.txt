# Against the real raylib, where one is installed.
find_package(raylib QUIET CONFIG)
if(raylib_FOUND AND raylib_VERSION VERSION_GREATER_EQUAL 5.5)
    add_executable(test_raylib raylib.c)
    target_include_directories(test_raylib PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_raylib PRIVATE mote::gl raylib ${CMOCKA_LIBRARY})
    set_target_properties(test_raylib PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME raylib COMMAND xvfb-run -a $<TARGET_FILE:test_raylib>)
endif()
