# Cross-builds for 64-bit Windows with MinGW-w64: cmake --toolchain cmake/mingw-w64.cmake
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# MinGW's isfinite and isnan are macros that warn of a conversion to float, which they never make.
set(CMAKE_C_FLAGS_INIT -Wno-float-conversion)

# Programs then need none of the compiler's DLLs beside them.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

# Never the build machine's own headers and libraries.
list(APPEND CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
