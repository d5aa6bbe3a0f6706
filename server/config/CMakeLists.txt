add_library(fiveline_config STATIC config.c config_file.c redis_url.c)
target_link_libraries(fiveline_config PUBLIC fiveline_protocol PRIVATE PkgConfig::INIH)
