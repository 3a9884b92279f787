# Writes `output`, a source file that holds every file under the given top-level folders.
# support/resources.hpp is the way to read them.
function(embed_folders output)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
  set(index 0)
  foreach(name IN LISTS names)
    set(symbol ptodiag_resource_${index})
    # A compiler cache cannot see what .incbin reads, so the source itself must change with the content.
    file(MD5 ${PROJECT_SOURCE_DIR}/${name} hash)
    string(APPEND blobs "EMBED(${symbol}, \"${PROJECT_SOURCE_DIR}/${name}\");  // ${hash}\n")
    string(APPEND entries "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    list(APPEND files ${PROJECT_SOURCE_DIR}/${name})
    math(EXPR index "${index} + 1")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${output} @ONLY)
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
endfunction()
