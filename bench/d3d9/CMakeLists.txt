add_executable(bench_d3d9 ring.c)
target_link_libraries(bench_d3d9 PRIVATE d3d9_rig)
