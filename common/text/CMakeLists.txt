add_library(fiveline_text STATIC decode.c name.c source.c text.c)
target_link_libraries(fiveline_text PUBLIC fiveline_base PRIVATE PkgConfig::UTF8PROC Iconv::Iconv)
