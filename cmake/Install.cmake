# What `cmake --install` puts under the prefix. Rules, workflows, skills and templates are inside the binary.
include(GNUInstallDirs)

if(SKBUILD)
  install(TARGETS ptodiag DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

install(TARGETS ptodiag)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC
        PATTERN __pycache__ EXCLUDE)
file(GLOB readmes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README*.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md)
install(FILES ${readmes} TYPE DOC)

# The binary writes its own completion. zsh runs its file on the first Tab, which the last line answers.
set(completion ${PROJECT_BINARY_DIR}/completion)
install(CODE "
  execute_process(COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} \"$<TARGET_FILE:ptodiag>\" completion
                  OUTPUT_VARIABLE script COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE \"${completion}/ptodiag\" \"\${script}\")
  file(WRITE \"${completion}/_ptodiag\" \"#compdef ptodiag\\n\${script}eval \\\"\\$_comps[ptodiag]\\\"\\n\")")
install(FILES ${completion}/ptodiag DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${completion}/_ptodiag DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
