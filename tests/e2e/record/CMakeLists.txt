fiveline_test(test_record_command SOURCES test_command.c LIBRARIES fiveline_record_command
              PROGRAMS fiveline)
