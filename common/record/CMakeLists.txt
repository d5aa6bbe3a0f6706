add_library(fiveline_record STATIC builder.c builder_play.c links.c move_list.c native_read.c
            native_write.c notation.c offsets.c playok.c psq.c reader.c record.c renlib.c
            sgf_read.c sgf_scan.c sgf_values.c sgf_write.c tree.c typed.c writer.c)
target_link_libraries(fiveline_record PUBLIC fiveline_protocol)
