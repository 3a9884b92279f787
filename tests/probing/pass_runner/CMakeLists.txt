# A stand-in for a PyPTO checkout: its layout, names, log lines and dumps, with one pass that fails on demand.
cmake_minimum_required(VERSION 3.16)
project(pass_runner CXX)
add_executable(runner runner.cpp framework/src/passes/tile_graph_pass/merge_view_assemble.cpp)
target_include_directories(runner PRIVATE framework/src)
target_compile_options(runner PRIVATE -g -Wall -Wextra -Wshadow -Werror)
