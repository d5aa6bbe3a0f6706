add_library(fiveline_protocol STATIC action_codec.c address.c announced.c gateway.c keywords.c line.c
            message.c points.c settings.c setup.c tournament_terms.c values.c)
target_link_libraries(fiveline_protocol PUBLIC fiveline_game fiveline_text)
