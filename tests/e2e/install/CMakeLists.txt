# A sanitizer changes nothing about what is installed.
if(FIVELINE_SANITIZE)
    return()
endif()

foreach(name manuals prefix package)
    add_test(NAME e2e_install_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.sh)
    set(environment SOURCE_DIR=${PROJECT_SOURCE_DIR} BUILD_DIR=${PROJECT_BINARY_DIR}
                    CMAKE=${CMAKE_COMMAND} CPACK=${CMAKE_CPACK_COMMAND})
    set_tests_properties(e2e_install_${name} PROPERTIES ENVIRONMENT "${environment}" LABELS install
                         TIMEOUT 240 SKIP_RETURN_CODE 77)
endforeach()
