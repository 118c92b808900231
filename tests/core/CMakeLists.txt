foreach(name animations attachment beams billboarding billboards bounds builtin_textures camera carrying_forces classic collisions controls
        debug_lines declutter keyed_rings
        emission events extremes fields forces game_side glyph_atlas growth instances labels links looks memory mesh_lod
        meshes mirroring motion moving_colliders orientation particle_variation picking rules scatter shapes shortcuts
        snapshots sorting statistics strips swarms sweeps targets text_layout textures threads triangles
        turned_shapes uneven_births velocity vertex_ring)
    mote_test(core_${name} ${name}.c)
endforeach()

# Without cmocka, so that a cross compiler alone can build it.
add_executable(test_core_same_bits same_bits.c)
set_target_properties(test_core_same_bits PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(test_core_same_bits PRIVATE mote::core)
add_test(NAME core_same_bits COMMAND test_core_same_bits)

if(MOTE_IS_X86_32)
    add_executable(test_core_same_bits_x87 same_bits.c ../consumers/single_precision.c)
    set_target_properties(test_core_same_bits_x87 PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(test_core_same_bits_x87 PRIVATE mote::core)
    add_test(NAME core_same_bits_x87 COMMAND test_core_same_bits_x87)
endif()
