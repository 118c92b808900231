file(GLOB core_sources CONFIGURE_DEPENDS
     art/*.c base/*.c billboard/*.c classic/*.c draw/*.c effect/*.c field/*.c kernel/*.c sim/*.c world/*.c)
mote_library(core ${core_sources})
if(UNIX)
    target_link_libraries(mote_core PUBLIC m)
endif()
if(NOT MSVC)
    # Lets sqrt be one instruction. It changes no result.
    target_compile_options(mote_core PRIVATE -fno-math-errno)
endif()
if(EMSCRIPTEN)
    # WebAssembly cannot ask for SIMD at run time. Every browser has had it since 2023.
    target_compile_options(mote_core PRIVATE -msimd128)
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # GCC on Windows spills AVX registers with aligned moves, to a stack that it does not align for them.
    target_compile_options(mote_core PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

if(MOTE_GL)
    add_subdirectory(gl)
endif()
if(MOTE_D3D9)
    add_subdirectory(d3d9)
endif()
if(MOTE_IO)
    add_subdirectory(io)
endif()
