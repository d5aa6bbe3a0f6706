option(FIVELINE_REDIS "Support ai.redis and --worker, if hiredis is installed" ON)
if(FIVELINE_REDIS)
    pkg_check_modules(HIREDIS IMPORTED_TARGET GLOBAL hiredis)
endif()

add_library(fiveline_job_text STATIC act_text.c answer_text.c job_text.c)
target_link_libraries(fiveline_job_text PUBLIC fiveline_ai fiveline_engine)

add_library(fiveline_no_remote STATIC absent.c)
target_link_libraries(fiveline_no_remote PUBLIC fiveline_protocol)

if(TARGET PkgConfig::HIREDIS)
    add_library(fiveline_remote STATIC channel.c dial.c link.c queue.c remote.c work.c)
    target_link_libraries(fiveline_remote PRIVATE fiveline_config fiveline_host fiveline_job_text
                          PkgConfig::HIREDIS PkgConfig::SODIUM)
else()
    message(STATUS "ai.redis and --worker are left out: they need hiredis")
    add_library(fiveline_remote ALIAS fiveline_no_remote)
endif()
