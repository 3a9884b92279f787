cmake_minimum_required(VERSION 3.21)
project(ptodiag VERSION 0.2.0 LANGUAGES CXX)

option(PTODIAG_TESTS "Build the tests" ON)
option(PTODIAG_WERROR "Treat compiler warnings as errors" OFF)
# Each folder compiles as one unit, several times faster in all; so private names must differ within a folder.
option(CMAKE_UNITY_BUILD "Compile each folder as one translation unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(PTODIAG_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")
set(PTODIAG_STATIC_PREFIX "" CACHE PATH "Link statically, against the libraries that scripts/release put here")
set(PTODIAG_HTTPLIB "" CACHE PATH "A folder with the httplib.h to use instead of the system's library")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${PTODIAG_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 sees faults inside std::string and std::optional that cannot happen (GCC bugs 105651 and 80635), and
  # takes the sources of a unity build for headers.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-subobject-linkage)
else()
  add_compile_options(-Wno-deprecated-declarations)  # In libstdc++ 12's own std::stable_sort.
endif()
if(PTODIAG_SANITIZE)
  add_compile_options(-fsanitize=${PTODIAG_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PTODIAG_SANITIZE})
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
add_subdirectory(server)
include(cmake/Install.cmake)

if(PTODIAG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
