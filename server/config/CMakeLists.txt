add_library(fiveline_config STATIC config.c config_file.c redis_url.c)
target_link_libraries(fiveline_config PUBLIC fiveline_protocol PRIVATE PkgConfig::INIH)

# Debian's inih lets a program raise its limit of 200 bytes a line.
include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::INIH)
check_symbol_exists(ini_max_line ini.h HAVE_INI_MAX_LINE)
if(HAVE_INI_MAX_LINE)
    target_compile_definitions(fiveline_config PRIVATE HAVE_INI_MAX_LINE)
endif()
