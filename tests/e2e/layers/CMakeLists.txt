if(NOT FIVELINE_SANITIZE)
    add_test(NAME e2e_layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_layers.sh ${PROJECT_SOURCE_DIR})
endif()
