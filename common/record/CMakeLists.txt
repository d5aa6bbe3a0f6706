add_library(fiveline_record STATIC draft.c move_list.c notation.c playok.c psq.c reader.c record.c
            sgf_read.c sgf_scan.c sgf_write.c source.c text_read.c text_write.c typed.c writer.c)
target_link_libraries(fiveline_record PUBLIC fiveline_protocol PRIVATE PkgConfig::UTF8PROC)
