fiveline_test(server_config SOURCES config_test.c LIBRARIES fiveline_config)
fiveline_test(server_glicko SOURCES glicko_test.c LIBRARIES fiveline_store)
fiveline_test(server_parts SOURCES parts_test.c LIBRARIES fiveline_command)
fiveline_test(server_store SOURCES store_test.c LIBRARIES fiveline_store)
