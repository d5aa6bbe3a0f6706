/* A Gomocup program as strict as one made from Piskvork's template: only RESTART empties its board,
 * and a stone off the board or on another is an error. It also insists on CR LF. It plays the first
 * free point, unless its argument is one of these:
 *
 *   crash, hang, flood    does that when it is asked for a move
 *   frail                 crashes when it is asked for its second move
 *   no-restart, deaf      answers RESTART with UNKNOWN; does not answer it
 *   INFO KEY              refuses that line, and quotes it
 *   X,Y or ERROR TEXT     is printed as its move */
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SIDE = 100, LINE_BYTES = 256 };

struct fake {
    const char *how;
    int width;
    int height;
    int moves;
    bool is_taken[MAX_SIDE][MAX_SIDE];
};

static bool starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is(const struct fake *fake, const char *how)
{
    return strcmp(fake->how, how) == 0;
}

static void read_pair(const char *text, int *first, int *second)
{
    char *end;
    *first = (int)strtol(text, &end, 10);
    *second = *end == ',' ? (int)strtol(end + 1, NULL, 10) : *first;
}

static void take(struct fake *fake, const char *text)
{
    int x;
    int y;
    read_pair(text, &x, &y);
    if (x < 0 || y < 0 || x >= fake->width || y >= fake->height || fake->is_taken[x][y])
        printf("ERROR bad point %s", text);
    else
        fake->is_taken[x][y] = true;
}

static void move(struct fake *fake)
{
    if (is(fake, "crash") || (is(fake, "frail") && fake->moves++ > 0))
        raise(SIGKILL);
    while (is(fake, "hang"))
        pause();
    while (is(fake, "flood"))
        printf("MESSAGE %1000s\n", "thinking");
    printf("DEBUG depth 1\r\n");
    if (strchr(fake->how, ',') || starts(fake->how, "ERROR")) {
        printf("%s\r\n", fake->how);
        return;
    }
    int at = 0;
    while (fake->is_taken[at % fake->width][at / fake->width])
        at++;
    fake->is_taken[at % fake->width][at / fake->width] = true;
    printf("%d,%d\r\n", at % fake->width, at / fake->width);
}

static void obey(struct fake *fake, char *line)
{
    if (!strstr(line, "\r\n") || (starts(fake->how, "INFO") && starts(line, fake->how))) {
        printf("ERROR %s", line);
    } else if (starts(line, "START") || starts(line, "RECTSTART")) {
        read_pair(strchr(line, ' '), &fake->width, &fake->height);
        puts("OK");
    } else if (starts(line, "RESTART") && !is(fake, "no-restart") && !is(fake, "deaf")) {
        memset(fake->is_taken, 0, sizeof fake->is_taken);
        puts("OK");
    } else if (starts(line, "TURN")) {
        take(fake, line + strlen("TURN"));
        move(fake);
    } else if (starts(line, "BOARD") || starts(line, "BEGIN")) {
        for (bool has_list = starts(line, "BOARD");
             has_list && fgets(line, LINE_BYTES, stdin) && !starts(line, "DONE");)
            take(fake, line);
        move(fake);
    } else if (!starts(line, "INFO") && !is(fake, "deaf")) {
        puts("UNKNOWN command");
    }
}

int main(int argc, char **argv)
{
    struct fake fake = {argc > 1 ? argv[1] : "", MAX_SIDE, MAX_SIDE, .moves = 0};
    char line[LINE_BYTES];
    while (fgets(line, sizeof line, stdin) && !starts(line, "END")) {
        obey(&fake, line);
        fflush(stdout);
    }
    return 0;
}
