add_library(fuzz_targets STATIC targets.cpp agent_targets.cpp run_targets.cpp setup_targets.cpp text_targets.cpp)
target_link_libraries(fuzz_targets PUBLIC test_helpers ptodiag_mcp ptodiag_hosts)

add_executable(fuzz_test replay_test.cpp)
target_link_libraries(fuzz_test PRIVATE fuzz_targets)
gtest_discover_tests(fuzz_test TEST_PREFIX fuzz. DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

# tests/fuzz/run builds this one.
if(PTODIAG_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(fuzzer fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
