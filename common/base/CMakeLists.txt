add_library(fiveline_base STATIC buffer.c memory.c number.c problem.c random.c words.c)
