/* The new-game form. It starts from the last settings, and ends as a command such as
 * "/ai rule=renju level=6". */
#include <stdio.h>
#include <string.h>

#include "client/app/auto_skill.h"
#include "client/config/presets.h"
#include "client/config/profile.h"
#include "client/config/strength.h"
#include "client/ui/command_line.h"
#include "client/ui/editing.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/text/text.h"

enum { LABEL_CELLS = 18, VALUE_CELLS = 24, NOTE_ROWS = 3, MAX_FORM_FIELDS = 18, FIELD_BYTES = 128 };

struct form {
    struct screen screen;
    enum mode mode;
    char opponent[NAME_BYTES]; /* of a challenge */
    char values[OPTION_COUNT][FIELD_BYTES];
    int fields[MAX_FORM_FIELDS]; /* those that this mode shows */
    int count;
    int selected;
    bool is_typing; /* in the selected field */
    struct area area;
    int first; /* the top field that shows */
};

static const char BETWEEN_CHOICES[] = " |";

/* Its first choice is the usual one; "-" leaves the option out. */
static const struct field_spec {
    enum option option;
    const char *label;
    const char *choices;
    const char *if_unset;
    const char *meaning;
} FIELDS[MAX_FORM_FIELDS] = {
    {OPTION_PRESET, "Game", "", "your own", "Your own mix of the settings below."},
    {OPTION_SKILL, "Computer's skill",
     "auto 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25", "by level",
     "Auto finds your strength: a win makes the next game harder, and a loss easier."},
    {OPTION_LEVEL, "Computer's level", "- 1 2 3 4 5 6 7 8 9 10", "by skill",
     "Instead of a skill: ten large steps, from random moves to full strength."},
    {OPTION_AS, "You play", "- black white", "any colour",
     "Black moves first. At skill auto, your first game is as Black."},
    {OPTION_NAMES, "Names", "-", "(type them)", "Who is at this keyboard, such as ann,bob."},
    {OPTION_RULE, "Rule", RULE_CHOICES, "", ""},
    {OPTION_SIZE, "Board", "15 19 20 25 50 100 3 7 9 11 13", "",
     "Type any size from 3 to 100, or one like 20x10."},
    {OPTION_K, "In a row", "- 6 7 3 4 5", "usual", "How many win. Usually five, if they fit."},
    {OPTION_PLAYERS, "Players", "2 3 4 5 6 7 8", "", "They take turns in order of colour."},
    {OPTION_OPENING, "Opening",
     "- free center pro longpro swap swap2 rif yamaguchi soosyrv8 taraguchi10", "usual",
     "An opening rule takes away the advantage of moving first."},
    {OPTION_CLOCK, "Clock", "- 1+1 3+2 5+3 10+5 30+10", "none",
     "Minutes each, plus seconds for every move. You can type your own."},
    {OPTION_SYSTEM, "System", "swiss roundrobin", "",
     "A Swiss pairs equal scores. In a round robin, all play all."},
    {OPTION_ROUNDS, "Rounds", "- 6 7 9 3 4 5", "usual", "Of a Swiss; usually five."},
    {OPTION_PAUSE, "Pause", "30 60 120 300 manual 10", "",
     "Seconds between rounds. With manual, you start each round."},
    {OPTION_AIS, "Computer seats", "- 1 2 3 4 5 6 7", "none", "Seats to give to the computer."},
    {OPTION_PRIVATE, "Private", "- yes", "no", "A private lobby is unlisted, and has a code."},
    {OPTION_RATED, "Rated", "- yes", "no", "A rated game is between two accounts."},
    {OPTION_SSH, "Friends by ssh", "- yes", "no",
     "A friend needs nothing installed: they type an ssh line."},
};

static const char *const OPENING_MEANINGS[OPENING_COUNT] = {
    "Play anywhere from the first move.",
    "The first move is at the centre.",
    "Black starts at the centre, and plays move 3 outside the central 5x5.",
    "Black starts at the centre, and plays move 3 outside the central 7x7.",
    "One player places three stones, and the other picks a colour.",
    "As swap, but the second player may add two stones and hand the choice back.",
    "Renju's classic: a swap, then Black offers two fifth moves for White to pick from.",
    "As rif, but the first player says how many fifth moves will be offered.",
    "As rif, but White says how many fifth moves, and there is a second swap.",
    "A swap after each early move, or else ten fifth moves on offer.",
};

static void set_value(struct form *form, enum option option, const char *value, size_t length)
{
    bool is_unset = length == 1 && *value == '-';
    snprintf(form->values[option], FIELD_BYTES, "%.*s", is_unset ? 0 : (int)length, value);
}

static const char *preset_value(const struct preset *preset, int option)
{
    const char *value = preset->values[option];
    return value ? value : option == OPTION_PLAYERS ? "2" : "";
}

/* The preset that the settings amount to, or -1. */
static int find_preset(const struct form *form)
{
    for (int i = 0; i < PRESET_COUNT; i++) {
        bool is_same = true;
        for (int option = 0; option < PRESET_OPTIONS; option++)
            is_same &= strcmp(form->values[option], preset_value(&PRESETS[i], option)) == 0;
        if (is_same)
            return i;
    }
    return -1;
}

/* The computer has a skill or a level, and the one that was just set outranks the other. */
static void settle_strength(struct form *form, enum option changed)
{
    char *skill = form->values[OPTION_SKILL];
    char *level = form->values[OPTION_LEVEL];
    if (changed == OPTION_SKILL && *skill)
        *level = '\0';
    if (changed == OPTION_LEVEL && (*level || !*skill))
        snprintf(skill, FIELD_BYTES, "%s", *level ? "" : "auto");
}

static void recall(struct form *form)
{
    struct profile_value last = profile_get("game");
    struct line line;
    struct problem ignored;
    line_parse_arguments(&line, last.text, strlen(last.text), &ignored);
    for (int i = 1; i < MAX_FORM_FIELDS; i++) {
        const char *value = line_value(&line, OPTION_SPECS[FIELDS[i].option].name);
        const char *text = value ? value : FIELDS[i].choices;
        set_value(form, FIELDS[i].option, text, strcspn(text, BETWEEN_CHOICES));
    }
    /* A typed /ai may have chosen since. */
    for (enum option option = OPTION_LEVEL; auto_skill_has_choice() && option <= OPTION_SKILL;
         option++)
        text_copy(form->values[option], FIELD_BYTES, profile_get(OPTION_SPECS[option].name).text);
    settle_strength(form, OPTION_LEVEL);
}

static void remember(const struct form *form)
{
    struct buffer text = {0};
    for (int i = 1; i < MAX_FORM_FIELDS; i++)
        if (*form->values[FIELDS[i].option])
            buffer_printf(&text, " %s=%s", OPTION_SPECS[FIELDS[i].option].name,
                          form->values[FIELDS[i].option]);
    profile_set("game", buffer_text(&text));
    buffer_free(&text);
}

static const char *title_of(const struct form *form)
{
    static const char *const TITLES[MODE_COUNT] = {
        [MODE_AI] = "Play the computer",
        [MODE_LOCAL] = "Play together at this keyboard",
        [MODE_DEMO] = "Watch the computer",
        [MODE_HOST] = "Host a game",
        [MODE_NEW] = "New lobby",
        [MODE_CHALLENGE] = "Challenge",
        [MODE_TOURNAMENT] = "Organise a tournament",
    };
    return TITLES[form->mode];
}

/* Appends the options, and says whether they go together. If so, *settings is their game. */
static bool write_options(const struct form *form, struct buffer *out, struct settings *settings,
                          struct problem *problem)
{
    size_t start = out->length;
    buffer_printf(out, " %s", form->mode == MODE_TOURNAMENT ? "create" : form->opponent);
    for (int i = 1; i < form->count; i++) {
        enum option option = FIELDS[form->fields[i]].option;
        bool is_implied = option == OPTION_PLAYERS && strcmp(form->values[option], "2") == 0;
        /* A demo has nobody's strength to find. */
        is_implied |= option == OPTION_SKILL && form->mode == MODE_DEMO &&
                      strcmp(form->values[option], "auto") == 0;
        if (*form->values[option] && !is_implied)
            buffer_printf(out, " %s=%s", OPTION_SPECS[option].name, form->values[option]);
    }
    struct options options = {0};
    bool is_sound = options_parse_text(&options, form->mode, buffer_text(out) + start, problem) &&
                    options_settings(&options, settings, problem);
    options_release(&options);
    return is_sound;
}

static const char *meaning_of(const struct form *form, const struct field_spec *field)
{
    int preset = find_preset(form);
    int rule = words_find(RULE_NAMES, RULE_COUNT, form->values[OPTION_RULE]);
    int opening = words_find(OPENING_NAMES, OPENING_COUNT, form->values[OPTION_OPENING]);
    if (field->option == OPTION_PRESET && preset >= 0)
        return PRESETS[preset].meaning;
    if (field->option == OPTION_RULE && rule >= 0)
        return RULE_TRAITS[rule].meaning;
    return field->option == OPTION_OPENING && opening >= 0 ? OPENING_MEANINGS[opening]
                                                           : field->meaning;
}

static void write_meaning(struct buffer *out, const struct form *form)
{
    const struct field_spec *field = &FIELDS[form->fields[form->selected]];
    int skill;
    if (field->option == OPTION_SKILL &&
        number_parse_int(form->values[OPTION_SKILL], MIN_SKILL, MAX_SKILL, &skill))
        buffer_printf(out, "Skill %d of %d, %s.", skill, MAX_SKILL, strength_describe(skill));
    else
        buffer_add(out, meaning_of(form, field));
}

/* What a field that is left alone comes to; the game is NULL if the fields do not make one. */
static void write_unset(struct buffer *out, const struct field_spec *field,
                        const struct settings *game)
{
    if (game && field->option == OPTION_K)
        buffer_printf(out, "%d (usual)", game->rules.k);
    else if (game && field->option == OPTION_OPENING)
        buffer_printf(out, "%s (usual)", OPENING_NAMES[game->opening]);
    else
        buffer_add(out, field->if_unset);
}

static void draw_field(const struct form *form, const struct settings *game, int index, int y)
{
    const struct field_spec *field = &FIELDS[form->fields[index]];
    int preset = find_preset(form);
    const char *value =
        index == 0 && preset >= 0 ? PRESETS[preset].name : form->values[field->option];
    int x = form->area.left + 3 + LABEL_CELLS;
    struct style style = {0};
    canvas_text(y, form->area.left + 3, LABEL_CELLS, style, field->label);
    if (index == form->selected) {
        style = (struct style){INK_WHITE, INK_ACCENT, BOLD};
        canvas_fill((struct area){y, x, 1, VALUE_CELLS}, style);
        canvas_text(y, x, 1, style, "<");
        canvas_text(y, x + VALUE_CELLS - 1, 1, style, ">");
    }
    struct buffer unset = {0};
    write_unset(&unset, field, game);
    canvas_text(y, x + 2, VALUE_CELLS - 4, style, *value ? value : unset.bytes);
    buffer_free(&unset);
}

static void draw(struct screen *screen, struct area whole)
{
    struct form *form = (struct form *)screen;
    struct area area = ui_list_area(whole);
    struct buffer title = {0};
    buffer_printf(&title, "%s %s", title_of(form), form->opponent);
    ui_draw_title(whole, "fiveline", title.bytes);
    buffer_free(&title);
    int room = area.height - NOTE_ROWS > 1 ? area.height - NOTE_ROWS : 1;
    form->area = area;
    form->area.height = form->count < room ? form->count : room;
    form->first = form->selected < room ? 0 : form->selected - room + 1;

    struct buffer options = {0};
    struct settings game;
    struct problem problem;
    bool is_sound = write_options(form, &options, &game, &problem);
    for (int line = 0; line < form->area.height; line++)
        draw_field(form, is_sound ? &game : NULL, form->first + line, area.top + line);

    struct area note = {area.top + form->area.height + 1, area.left + 3, NOTE_ROWS - 1,
                        area.width - 4};
    struct buffer meaning = {0};
    write_meaning(&meaning, form);
    if (is_sound)
        canvas_paragraph(note, 0, (struct style){0}, buffer_text(&meaning));
    else
        canvas_paragraph(note, 0, (struct style){INK_EMBER, INK_DEFAULT, BOLD}, problem.text);
    buffer_free(&meaning);
    buffer_free(&options);
}

static void cycle_preset(struct form *form, int direction)
{
    int now = find_preset(form);
    const struct preset *preset =
        &PRESETS[now < 0 ? 0 : (now + direction + PRESET_COUNT) % PRESET_COUNT];
    for (int option = 0; option < PRESET_OPTIONS; option++)
        set_value(form, (enum option)option, preset_value(preset, option),
                  strlen(preset_value(preset, option)));
}

static void cycle(struct form *form, int direction)
{
    enum { MAX_CHOICES = 32 };
    const struct field_spec *field = &FIELDS[form->fields[form->selected]];
    const char *value = *form->values[field->option] ? form->values[field->option] : "-";
    const char *choices[MAX_CHOICES];
    int count = 0;
    int next = 0;
    for (const char *choice = field->choices; *choice; count++) {
        size_t length = strcspn(choice, BETWEEN_CHOICES);
        choices[count] = choice;
        if (length == strlen(value) && strncmp(choice, value, length) == 0)
            next = count + direction;
        choice += length + (choice[length] != '\0');
    }
    if (count == 0) {
        cycle_preset(form, direction);
        return;
    }
    const char *chosen = choices[(next + count) % count];
    set_value(form, field->option, chosen, strcspn(chosen, BETWEEN_CHOICES));
}

/* The first key typed in a field replaces what it held. */
static void type(struct form *form, const struct key *key)
{
    char *value = form->values[FIELDS[form->fields[form->selected]].option];
    struct buffer text = {0};
    buffer_add(&text, form->is_typing || key->kind != PRESS_TEXT ? value : "");
    if (form->selected > 0 && *key->text != ' ' && editing_press(&text, key) &&
        text.length < FIELD_BYTES)
        memcpy(value, text.bytes, text.length + 1);
    buffer_free(&text);
}

static void click(struct form *form, const struct key *key)
{
    int index = form->first + key->y - form->area.top;
    if (!area_contains(form->area, key->y, key->x))
        return;
    if (index == form->selected)
        cycle(form, key->x < form->area.left + 3 + LABEL_CELLS + 2 ? -1 : 1);
    form->selected = index;
}

/* Unless the settings do not go together, which the form is already saying. */
static void submit(struct form *form)
{
    struct ui *ui = form->screen.ui;
    struct buffer command = {0};
    struct settings game;
    struct problem ignored;
    buffer_printf(&command, "/%s", MODE_NAMES[form->mode]);
    if (write_options(form, &command, &game, &ignored)) {
        remember(form);
        ui_pop(ui);
        command_line_enter(ui, command.bytes);
    }
    buffer_free(&command);
}

static void press(struct screen *screen, const struct key *key)
{
    struct form *form = (struct form *)screen;
    bool types = key->kind == PRESS_TEXT || key->kind == PRESS_BACKSPACE;
    if (types)
        type(form, key);
    form->is_typing = types;
    if (key->kind == PRESS_UP || key->kind == PRESS_DOWN || key->kind == PRESS_TAB)
        form->selected =
            (form->selected + (key->kind == PRESS_UP ? form->count - 1 : 1)) % form->count;
    if (key->kind == PRESS_LEFT || key->kind == PRESS_RIGHT)
        cycle(form, key->kind == PRESS_LEFT ? -1 : 1);
    if (key->kind == PRESS_CLICK)
        click(form, key);
    settle_strength(form, FIELDS[form->fields[form->selected]].option);
    if (key->kind == PRESS_ENTER)
        submit(form);
    else if (key->kind == PRESS_ESCAPE)
        ui_pop(screen->ui);
}

static struct hints give_hints(const struct screen *screen)
{
    (void)screen;
    return (struct hints){.keys = "Up, Down: choose  Left, Right: change  Enter: start  Esc: back",
                          .takes_text = true};
}

static bool shows(const struct form *form, enum option option)
{
    if (form->mode == MODE_TOURNAMENT &&
        ((option >= OPTION_LEVEL && option <= OPTION_ENGINE) ||
         (option == OPTION_SSH && net_kind(&form->screen.ui->app->net) == SERVER_REMOTE)))
        return false;
    return OPTION_SPECS[option].modes >> form->mode & 1;
}

bool screen_open_form(struct ui *ui, const char *command)
{
    static const struct screen_type FORM = {draw, press, give_hints, NULL};
    static const char CHALLENGE[] = "/challenge ";
    bool challenges = strncmp(command, CHALLENGE, strlen(CHALLENGE)) == 0;
    int mode = challenges ? MODE_CHALLENGE : words_find(MODE_NAMES, MODE_COUNT, command + 1);
    bool organises = strcmp(command, "/tournament create") == 0;
    mode = organises ? MODE_TOURNAMENT : mode;
    if (!challenges && !organises && (mode < MODE_AI || mode > MODE_NEW))
        return false;
    struct form *form = ui_push(ui, &FORM, sizeof *form);
    form->mode = (enum mode)mode;
    text_copy(form->opponent, sizeof form->opponent, challenges ? command + strlen(CHALLENGE) : "");
    recall(form);
    if (organises && !*form->values[OPTION_CLOCK])
        text_copy(form->values[OPTION_CLOCK], FIELD_BYTES, DEFAULT_TOURNAMENT_CLOCK);
    for (int i = 0; i < MAX_FORM_FIELDS; i++)
        if (shows(form, FIELDS[i].option))
            form->fields[form->count++] = i;
    return true;
}
