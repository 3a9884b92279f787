find_package(GTest REQUIRED)
include(GoogleTest)

# Tests gain nothing from optimisation, and compile several times faster without it.
add_compile_options(-O0)

file(GLOB helper_sources CONFIGURE_DEPENDS helpers/*.cpp)
add_library(test_helpers STATIC ${helper_sources})
target_include_directories(test_helpers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_helpers PUBLIC ptodiag_support GTest::gmock GTest::gtest_main)
target_compile_definitions(test_helpers PRIVATE PTODIAG_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                PTODIAG_BINARY="$<TARGET_FILE:ptodiag>")

# Each folder with *_test.cpp files is one executable, <folder>_test. A folder named after a layer links that
# layer; any other links them all. A folder with its own CMakeLists.txt declares its own targets.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB tests CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  elseif(tests)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_test ${sources})
    if(TARGET ptodiag_${folder})
      target_link_libraries(${folder}_test PRIVATE test_helpers ptodiag_${folder})
    else()
      target_link_libraries(${folder}_test PRIVATE test_helpers ptodiag_cli)
      add_dependencies(${folder}_test ptodiag)
    endif()
    gtest_discover_tests(${folder}_test TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120
                         PROPERTIES TIMEOUT 300)
  endif()
endforeach()
