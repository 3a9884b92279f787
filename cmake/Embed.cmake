add_executable(embed ${CMAKE_CURRENT_LIST_DIR}/embed.cpp ${PROJECT_SOURCE_DIR}/server/support/yaml_rows.cpp)
target_include_directories(embed PRIVATE ${PROJECT_SOURCE_DIR}/server)
target_link_libraries(embed PRIVATE deps::expected deps::fmt deps::re2 deps::yaml Threads::Threads)

# Makes the object library ptodiag_embedded, which holds every file under the given top-level folders.
# support/resources.hpp is the way to read them.
function(embed_folders)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
  list(TRANSFORM names PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE files)
  add_custom_command(OUTPUT ${output} COMMAND embed ${output} ${PROJECT_VERSION} ${names} DEPENDS embed ${files}
                     WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Embedding the built-in files" VERBATIM)
  add_library(ptodiag_embedded OBJECT ${output})
  target_include_directories(ptodiag_embedded PRIVATE ${PROJECT_SOURCE_DIR}/server)
  target_link_libraries(ptodiag_embedded PRIVATE deps::expected)
  set_target_properties(ptodiag_embedded PROPERTIES UNITY_BUILD OFF)
endfunction()
