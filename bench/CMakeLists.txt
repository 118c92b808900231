if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_executable(bench_reference reference.c)
    target_compile_options(bench_reference PRIVATE -O3 -march=native -ffp-contract=off)
    target_link_libraries(bench_reference PRIVATE m)

    add_executable(bench_fountain fountain.c)
    target_link_libraries(bench_fountain PRIVATE mote::core)
    mote_strict(bench_fountain)

    add_executable(bench_debris debris.c)
    target_link_libraries(bench_debris PRIVATE mote::core)
    mote_strict(bench_debris)

    add_executable(bench_forest forest.c)
    target_link_libraries(bench_forest PRIVATE mote::core)
    mote_strict(bench_forest)

    add_executable(bench_swarm swarm.c)
    target_link_libraries(bench_swarm PRIVATE mote::core)
    mote_strict(bench_swarm)

    if(MOTE_IO)
        add_executable(bench_battle battle.c)
        target_link_libraries(bench_battle PRIVATE mote::io m)
        mote_strict(bench_battle)

        add_executable(bench_draw_calls draw_calls.c)
        target_link_libraries(bench_draw_calls PRIVATE mote::io m)
        mote_strict(bench_draw_calls)

        add_executable(bench_replay replay.c)
        target_link_libraries(bench_replay PRIVATE mote::io m)
        mote_strict(bench_replay)

        add_executable(bench_labels labels.c)
        target_link_libraries(bench_labels PRIVATE mote::io)
        mote_strict(bench_labels)
    endif()

    add_subdirectory(peers)
endif()
if(MOTE_D3D9)
    add_subdirectory(d3d9)
endif()
