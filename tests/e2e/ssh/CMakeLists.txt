add_library(ssh_test_support STATIC gateway.c)
target_link_libraries(ssh_test_support PUBLIC client_test_support)
if(NOT TARGET fiveline-ssh)
    return()
endif()

fiveline_tests(play limits sandbox LIBRARIES ssh_test_support fiveline_sandbox fiveline_sys
               PROGRAMS fiveline fivelined)

# The same two programs, with the sandbox's stand-in. The gateway runs the client beside it.
foreach(program fiveline fiveline-ssh)
    get_target_property(folder ${program} SOURCE_DIR)
    get_target_property(libraries ${program} LINK_LIBRARIES)
    add_executable(unconfined-${program} ${folder}/main.c
                   ${PROJECT_SOURCE_DIR}/common/sandbox/no_sandbox.c)
    target_link_libraries(unconfined-${program} PRIVATE ${libraries})
    set_target_properties(unconfined-${program} PROPERTIES OUTPUT_NAME ${program}
                          RUNTIME_OUTPUT_DIRECTORY unconfined)
endforeach()
fiveline_tests(allow_lists LIBRARIES ssh_test_support fiveline_commands
               PROGRAMS unconfined-fiveline unconfined-fiveline-ssh fivelined)
target_compile_definitions(e2e_ssh_allow_lists PRIVATE
                           UNCONFINED_GATEWAY="$<TARGET_FILE:unconfined-fiveline-ssh>")
