# tools/fuzz links these with libFuzzer. Other builds only compile them, which keeps them up to date.
function(mote_fuzz name)
    if(MOTE_SANITIZE MATCHES "fuzzer")
        add_executable(fuzz_${name} ${name}.c)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT ${name}.c)
    endif()
    target_link_libraries(fuzz_${name} PRIVATE mote::io ${ARGN})
endfunction()

foreach(name effect image snapshot)
    mote_fuzz(${name})
endforeach()
