# Third-party libraries, each as a target named deps::<name>.
find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED)

function(header_only_dependency name header)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES kainjow utf8cpp REQUIRED)
  add_library(deps::${name} INTERFACE IMPORTED)
  target_include_directories(deps::${name} INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

header_only_dependency(cli11 CLI/CLI.hpp)
header_only_dependency(expected tl/expected.hpp)
header_only_dependency(json nlohmann/json.hpp)
header_only_dependency(mustache mustache.hpp)
header_only_dependency(utf8 utf8/cpp17.h)

if(PTODIAG_STATIC_PREFIX)
  include(${CMAKE_CURRENT_LIST_DIR}/StaticDependencies.cmake)
  return()
endif()

find_package(PkgConfig REQUIRED)
function(compiled_dependency name module)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${module})
  add_library(deps::${name} ALIAS PkgConfig::${name})
endfunction()

compiled_dependency(archive libarchive)
compiled_dependency(fmt fmt)
compiled_dependency(re2 re2)
compiled_dependency(simdjson simdjson)
compiled_dependency(yaml yaml-cpp)

if(PTODIAG_HTTPLIB)
  add_library(deps::httplib INTERFACE IMPORTED)
  target_include_directories(deps::httplib INTERFACE ${PTODIAG_HTTPLIB})
else()
  compiled_dependency(httplib cpp-httplib)
endif()
