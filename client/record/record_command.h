/* `fiveline record check|convert|list|show`. */
#pragma once

/* argv[0] is "record". Returns the exit status. */
int record_command_main(int argc, char **argv);
