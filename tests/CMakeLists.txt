set(FIVELINE_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Other people's puzzles, diagrams and records; the tests that read them skip without it")
add_compile_definitions(SHARED_DATA_DIR="${FIVELINE_TEST_DATA}" SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                        PROGRAM_DIR="${PROJECT_BINARY_DIR}/bin")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# fiveline_test(NAME SOURCES file... [LIBRARIES target...] [PROGRAMS target...])
# PROGRAMS are the ones that the test starts. Exit status 77 reports a skip.
function(fiveline_test name)
    cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;PROGRAMS" ${ARGN})
    add_executable(${name} ${TEST_SOURCES})
    target_link_libraries(${name} PRIVATE test_support ${TEST_LIBRARIES})
    if(TEST_PROGRAMS)
        add_dependencies(${name} ${TEST_PROGRAMS})
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 240 SKIP_RETURN_CODE 77)
endfunction()

add_every_subdirectory()
