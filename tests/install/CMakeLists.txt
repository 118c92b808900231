cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

find_package(mote REQUIRED)
add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE mote::io mote::gl)
