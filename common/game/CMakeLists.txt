add_library(fiveline_game STATIC action.c board.c exercise.c game.c named_openings.c offers.c opening.c point.c
            referee.c renju.c rule_traits.c rules.c threats.c)
target_link_libraries(fiveline_game PUBLIC fiveline_base)
