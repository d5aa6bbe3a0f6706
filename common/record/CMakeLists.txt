add_library(
    fiveline_record STATIC draft.c notation.c reader.c record.c source.c text_read.c text_write.c)
    target_link_libraries(fiveline_record PUBLIC fiveline_protocol PRIVATE PkgConfig::UTF8PROC)
