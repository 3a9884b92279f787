# The compiled libraries of a release, from the folder that scripts/release fills for one architecture.
add_link_options(-static -Wl,--gc-sections)
add_compile_options(-ffunction-sections -fdata-sections -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.
                    -fstack-protector-strong)

# static_dependency(NAME [LIBRARY...]); with no library, it is used as headers alone.
function(static_dependency name)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PTODIAG_STATIC_PREFIX}/lib/lib\\1.a")
  add_library(deps::${name} INTERFACE IMPORTED)
  target_include_directories(deps::${name} INTERFACE ${PTODIAG_STATIC_PREFIX}/include)
  target_link_libraries(deps::${name} INTERFACE ${ARGN})
endfunction()

static_dependency(archive archive nettle lzma zstd bz2 z)
static_dependency(fmt)
static_dependency(httplib)
static_dependency(re2 re2)
static_dependency(simdjson simdjson)
static_dependency(yaml yaml-cpp)

target_compile_definitions(deps::fmt INTERFACE FMT_HEADER_ONLY)
target_compile_definitions(deps::simdjson INTERFACE SIMDJSON_THREADS_ENABLED=1)

add_library(static_codeset OBJECT ${CMAKE_CURRENT_LIST_DIR}/static_codeset.cpp)
target_link_libraries(deps::archive INTERFACE $<TARGET_OBJECTS:static_codeset>
                      -Wl,--wrap=nl_langinfo,--wrap=newlocale)
