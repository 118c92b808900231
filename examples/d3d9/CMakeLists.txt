add_library(d3d9_demo STATIC demo.c scenery.c)
target_link_libraries(d3d9_demo PUBLIC mote::d3d9 PRIVATE d3d9)
mote_strict(d3d9_demo)

foreach(name billboards firework gun snow)
    add_executable(d3d9_${name} WIN32 ${name}.c)
    target_link_libraries(d3d9_${name} PRIVATE d3d9_demo)
    mote_strict(d3d9_${name})
endforeach()
