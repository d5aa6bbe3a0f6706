set(FIVELINE_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Other people's puzzles, diagrams and records; the tests that read them skip without it")
add_compile_definitions(SHARED_DATA_DIR="${FIVELINE_TEST_DATA}" SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                        PROGRAM_DIR="${PROJECT_BINARY_DIR}/bin")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_custom_target(threads_tests) # those with the label `threads`

# fiveline_tests(NAME... [LIBRARIES target...] [PROGRAMS target...] [LABELS label...])
# Each test_NAME.c becomes a test named after its path, such as unit_game_renju. PROGRAMS are the
# ones that it starts. Exit status 77 reports a skip.
function(fiveline_tests)
    cmake_parse_arguments(TEST "" "" "LIBRARIES;PROGRAMS;LABELS" ${ARGN})
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
    foreach(name ${TEST_UNPARSED_ARGUMENTS})
        string(MAKE_C_IDENTIFIER ${folder}/${name} test)
        add_executable(${test} test_${name}.c)
        target_link_libraries(${test} PRIVATE test_support ${TEST_LIBRARIES})
        if(TEST_PROGRAMS)
            add_dependencies(${test} ${TEST_PROGRAMS})
        endif()
        if(threads IN_LIST TEST_LABELS)
            add_dependencies(threads_tests ${test})
        endif()
        add_test(NAME ${test} COMMAND ${test})
        set_tests_properties(${test} PROPERTIES TIMEOUT 240 SKIP_RETURN_CODE 77
                             LABELS "${TEST_LABELS}")
    endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(unit)
add_subdirectory(e2e)
add_subdirectory(fuzz)
add_subdirectory(bench)
