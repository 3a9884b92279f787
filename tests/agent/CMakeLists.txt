find_program(PTODIAG_TEST_PYTHON python3 REQUIRED)
foreach(part cuts observe provenance overlay warm)
  add_test(NAME agent.${part} COMMAND ${PTODIAG_TEST_PYTHON} -B -m unittest test_${part}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
