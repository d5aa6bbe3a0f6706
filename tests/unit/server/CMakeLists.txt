fiveline_tests(config LIBRARIES fiveline_config)
fiveline_tests(glicko store LIBRARIES fiveline_store)
fiveline_tests(parts LIBRARIES fiveline_room)
fiveline_tests(network LIBRARIES fiveline_net PkgConfig::OPENSSL)
