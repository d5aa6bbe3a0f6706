/* A Gomocup program that starts properly and then, asked for a move, does what its argument says:
 * "crash", "hang", "flood", or else prints the argument. Given "rule", it refuses
 * the rule that it is told, and quotes it. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void misbehave(const char *how)
{
    if (strcmp(how, "crash") == 0)
        raise(SIGKILL);
    while (strcmp(how, "hang") == 0)
        pause();
    while (strcmp(how, "flood") == 0)
        printf("MESSAGE %1000s\n", "thinking");
    printf("DEBUG depth 1\r\n%s\r\n", how);
}

int main(int argc, char **argv)
{
    char line[256];
    while (argc == 2 && fgets(line, sizeof line, stdin)) {
        if (strstr(line, "START"))
            puts("OK");
        else if (strstr(line, "INFO rule") && strcmp(argv[1], "rule") == 0)
            printf("ERROR %s", line);
        else if (strstr(line, "BEGIN") || strstr(line, "TURN") || strstr(line, "DONE"))
            misbehave(argv[1]);
        fflush(stdout);
    }
    return 0;
}
