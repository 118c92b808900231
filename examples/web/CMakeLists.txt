add_executable(campfire campfire.c)
mote_strict(campfire)
target_link_libraries(campfire PRIVATE mote::gl mote::io)
target_link_options(campfire PRIVATE
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB
    --embed-file=${PROJECT_SOURCE_DIR}/effects/gallery/campfire.json@campfire.json)
set_target_properties(campfire PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
configure_file(index.html index.html COPYONLY)
