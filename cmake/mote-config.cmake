# What find_package(mote) reads. Each library is a component: core, gl, d3d9 and io.
include(${CMAKE_CURRENT_LIST_DIR}/mote-targets.cmake)

foreach(mote_component IN LISTS mote_FIND_COMPONENTS)
    if(TARGET mote::${mote_component})
        set(mote_${mote_component}_FOUND TRUE)
    elseif(mote_FIND_REQUIRED_${mote_component})
        set(mote_FOUND FALSE)
        set(mote_NOT_FOUND_MESSAGE "This install of Mote has no library called mote::${mote_component}.")
    endif()
endforeach()
