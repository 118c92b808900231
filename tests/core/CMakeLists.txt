foreach(name art billboards bounds camera classic collisions controls courses emission extremes fields forces
        handing instances labels links looks memory motion picking ring rules scatter shapes shortcuts snapshots
        sorting spreading threads swarms)
    mote_test(core_${name} ${name}.c)
endforeach()

# Without cmocka, so that a cross compiler alone can build it.
add_executable(test_core_same_bits same_bits.c)
set_target_properties(test_core_same_bits PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(test_core_same_bits PRIVATE mote::core)
add_test(NAME core_same_bits COMMAND test_core_same_bits)
