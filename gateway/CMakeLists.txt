option(FIVELINE_SSH "Build fiveline-ssh, if libssh is installed" ON)
if(FIVELINE_SSH)
    pkg_check_modules(LIBSSH IMPORTED_TARGET GLOBAL libssh>=0.9.5)
endif()
if(NOT TARGET PkgConfig::LIBSSH)
    message(STATUS "fiveline-ssh is left out: it needs libssh")
    return()
endif()
pkg_check_modules(TERMINFO REQUIRED ncursesw)

add_library(fiveline_gateway STATIC channel.c client_process.c gateway.c grammar.c host_key.c
            identity.c options.c refusal.c visit.c)
target_link_libraries(fiveline_gateway PUBLIC fiveline_net PkgConfig::LIBSSH
                      PRIVATE fiveline_sandbox PkgConfig::SODIUM ${TERMINFO_LINK_LIBRARIES})
target_include_directories(fiveline_gateway PRIVATE ${TERMINFO_INCLUDE_DIRS})
# Despite its name, this leaves out the old functions, one of which is called buffer_free.
target_compile_definitions(fiveline_gateway PUBLIC LIBSSH_LEGACY_0_4)

add_executable(fiveline-ssh main.c)
target_link_libraries(fiveline-ssh PRIVATE fiveline_gateway)
install(TARGETS fiveline-ssh)

# So that whoever builds the client can host with --ssh.
add_dependencies(fiveline fiveline-ssh)
