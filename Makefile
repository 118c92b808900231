# Short names for CMake's commands. Each first installs the packages that it needs.
#
#   make              the libraries, and the command at build/mote
#   make demo         the showcase
#   make editor       the effect editor, served on localhost
#   make gallery      docs/gallery.md, with an animation of each effect
#   make docs         the API reference, at build/docs/html/index.html
#   make deb          a Debian package, in build-shared/
#   make two-files    the core and the OpenGL back end as build/two-files/mote.c and mote.h
#   make test         the tests
#   make test-asan    the same under AddressSanitizer and UBSan, in build-asan/
#   make test-tsan    those of threads, under ThreadSanitizer
#   make test-neon    the pinned digests on ARM64, under qemu
#   make test-x86     the pinned digests on 32-bit x86, and builds by MinGW and by Clang for MSVC
#   make test-d3d9    the tests of a Windows build, under Wine
#   make test-web     the tests of the WebAssembly build and the editor, in Chromium
#   make test-debian  the demo and the tests in a fresh Debian 13 root, which adds SDL3 and Direct3D 11
#   make bench        speed, as ratios to a hand-written loop
#   make lint         the format and lint checks

BUILD ?= build
SHARED_BUILD ?= build-shared
CMAKE_OPTIONS ?=
CTEST_OPTIONS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

BUILD_PACKAGES = gcc libc6-dev cmake ninja-build pkg-config libjansson-dev libstb-dev libsdl2-dev libegl-dev \
                 libegl-mesa0 libgl1-mesa-dri libglx-mesa0 libwebp-dev libcgif-dev libassimp-dev \
                 libexpat1-dev zlib1g-dev nettle-dev libtiff-dev libvulkan-dev
TEST_PACKAGES = libcmocka-dev libopengl-dev libgles2 libx11-dev xvfb xauth xdotool locales g++ libglfw3-dev \
                libepoxy-dev libogre-1.12-dev fonts-dejavu-core fonts-wqy-microhei mesa-vulkan-drivers \
                vulkan-validationlayers glslang-tools spirv-cross spirv-tools

configure = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_OPTIONS)

.PHONY: all demo editor gallery docs deb two-files packages tests test asan test-asan test-tsan test-neon \
        test-x86 test-d3d9 test-debian test-web bench lint clean

all:
	@tools/need-packages $(BUILD_PACKAGES)
	@test -f $(BUILD)/build.ninja || $(configure) -DMOTE_TESTS=OFF
	@cmake --build $(BUILD)

demo: all
	@cd $(BUILD) && ./mote demo

editor:
	@tools/build-web
	@npm --prefix web run --silent serve

gallery: all
	@tools/make-gallery $(BUILD)/mote docs

docs:
	@tools/need-packages doxygen python3
	@tools/make-docs $(BUILD)/docs

deb:
	@tools/need-packages $(BUILD_PACKAGES) dpkg-dev file
	@cmake -S . -B $(SHARED_BUILD) -G Ninja --log-level=WARNING $(CMAKE_OPTIONS) -DBUILD_SHARED_LIBS=ON \
		-DCMAKE_INSTALL_PREFIX=/usr -DMOTE_TESTS=OFF -DMOTE_EXAMPLES=OFF
	@cmake --build $(SHARED_BUILD) --target package

two-files:
	@tools/need-packages python3
	@tools/amalgamate $(BUILD)/two-files

packages:
	@tools/need-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@! apt-cache show libsdl3-dev >/dev/null 2>&1 || tools/need-packages libsdl3-dev

tests: packages
	@$(configure) -DMOTE_TESTS=ON -DMOTE_ASSERTS=ON
	@cmake --build $(BUILD)

# Mesa's software renderers would take longer to optimise the tests' shaders than to run them.
test test-tsan test-d3d9 test-web: export GALLIVM_PERF = nopt

test: tests
	@ctest --test-dir $(BUILD) --output-on-failure -j $(JOBS) $(CTEST_OPTIONS)

# One build serves the tests and tools/fuzz.
asan: packages
	@tools/need-packages clang libclang-rt-dev llvm
	@cmake -S . -B build-asan -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
		-DCMAKE_C_FLAGS_RELEASE=-O1 -DMOTE_SANITIZE=fuzzer-no-link,address,undefined -DMOTE_WERROR=ON

test-asan: asan
	@$(MAKE) --no-print-directory test BUILD=build-asan

test-tsan: packages
	@cmake -S . -B build-tsan -G Ninja --log-level=WARNING -DMOTE_SANITIZE=thread -DMOTE_ASSERTS=ON -DCMAKE_C_FLAGS_RELEASE=-O1
	@cmake --build build-tsan --target test_core_threads test_gl_threads
	@ctest --test-dir build-tsan --output-on-failure --no-tests=error -R _threads -j $(JOBS)

test-neon:
	@tools/need-packages cmake ninja-build gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
	@cmake -S . -B build-arm -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux -DMOTE_WERROR=ON \
		-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DMOTE_GL=OFF -DMOTE_IO=OFF -DMOTE_APP=OFF -DMOTE_EXAMPLES=OFF \
		-DMOTE_TESTS=OFF
	@cmake --build build-arm
	@aarch64-linux-gnu-gcc -O2 -static -Iinclude tests/core/same_bits.c build-arm/src/libmote.a -lm -pthread \
		-o build-arm/same_bits
	@qemu-aarch64 build-arm/same_bits

test-x86:
	@tools/test-compilers

test-d3d9:
	@tools/test-d3d9 $(CTEST_OPTIONS)

test-debian:
	@tools/test-debian 13

test-web:
	@tools/test-web $(BUILD)

# In a folder of its own, since the tests' build has assertions.
bench: packages
	@cmake -S . -B build-bench -G Ninja --log-level=WARNING $(CMAKE_OPTIONS) -DMOTE_TESTS=ON
	@cmake --build build-bench --target mote bench/all bench_peers
	@bench/run build-bench

lint: tests
	@tools/lint $(BUILD)

clean:
	rm -rf build build-*/
