if(TARGET fiveline_gateway)
    fiveline_tests(grammar identity LIBRARIES fiveline_gateway fiveline_sys)
endif()
