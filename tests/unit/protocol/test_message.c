#include "common/base/memory.h"
#include "common/protocol/message.h"
#include "tests/support/test.h"

/* Every message, with every key. */
static const char *const SAMPLES[] = {
    "OK",
    "OK name=ann token=abc account=yes",
    "OK lobby=7 seat=2 code=K7Q2XM",
    "OK review=3 positions=12",
    "OK name=bob found=guest address=10.0.0.7",
    "OK next=40 online=3",
    "ERR occupied :a1 already has a stone",
    "WELCOME fiveline protocol=1 server=0f",
    "HERE fiveline port=5515 server=0f name=club",
    "BYE reason=shutdown hosted=yes",
    "NOTICE :back at nine",
    "TEXT :",
    ("LISTED 7 state=playing rule=caro size=15x15 k=5 players=2 opening=free clock=none"
     " watchers=0 ply=3 away=yes"),
    ("LISTED 7 state=waiting rule=renju size=15x15 k=5 players=2 opening=rif clock=5+3 rated=yes"
     " names=ann,hal watchers=0 ply=0 ratings=1662,0 bots=hal invited=bob"),
    "INVITED 7 from=hal rule=renju size=15x15 k=5 players=2 opening=rif clock=5+3 bot=yes",
    "INVITED 7 from=ann rule=renju size=15x15 k=5 players=2 opening=rif clock=5+3 rating=1500",
    "TOLD name=ann :a game?",
    "GONE 7",
    "ENTER 7 seats=none",
    "ENTER 7 seats=1,3",
    ("LOBBY 7 state=over rule=caro variant=caro5 size=20x9 k=5 players=2 opening=free clock=30s+0"
     " private=yes code=K7Q2XM moves=a1,b2"),
    "SEAT 7 seat=2 kind=empty invited=bob",
    "SEAT 7 seat=1 kind=human name=hal symbol=X rating=1500 bot=yes",
    "SEAT 7 seat=1 kind=human name=ann symbol=X away=yes out=yes score=1.5",
    "SEAT 7 seat=2 kind=ai name=ai-4 symbol=O level=4",
    "SEAT 7 seat=2 kind=ai name=ai-skill-9 symbol=O level=4 skill=9",
    "SEAT 7 seat=2 kind=ai name=ai-wine symbol=O engine=wine",
    "WATCHERS 7 count=2 names=cat,dan",
    "SAID 7 name=ann :well played :)",
    "START 7 game=9 colors=2,3,1",
    ("TURN 7 turn=1 ply=0 seat=1 do=move inside=g7-i9 outside=h8-h8 fouls=a1,b2"
     " clocks=86400000000,0 ticking=no stalled=yes"),
    "TURN 7 turn=4 ply=3 seat=2 do=choose about=swap options=keep,swap",
    "TURN 7 turn=6 ply=4 seat=1 do=offer count=2",
    "MOVE 7 ply=3 seat=1 color=1 at=j10 named=kagetsu",
    "MOVE 7 ply=8 seat=2 color=2 at=pass",
    "CHOSE 7 seat=2 about=count option=3",
    "OFFERED 7 seat=1 points=g7,g9",
    "COLORS 7 colors=2,1",
    "UNDO 7 ply=0",
    "ASKED 7 seat=1 what=draw",
    "DECLINED 7 seat=2 what=undo",
    "DECLINED 7 seat=2 name=bob",
    "END 7 winner=1 reason=line line=a1,b2,c3 clocks=1,2",
    "END 7 winner=2 reason=foul foul=double-three",
    "END 7 winner=none reason=agreed",
    "RATED 7 seat=2 rating=1338 change=-162",
    "HINT 7 turn=5 at=h8 win=h8,i9,j10",
    "HINT 7 turn=5 at=h8 loss=h8,i9",
    "JUDGED 3 ply=0 chance=0",
    "JUDGED 3 ply=9 chance=100 at=h8 win=h8 missed=yes",
    "JUDGED 3 ply=9 chance=60 at=h8 slip=yes line=h8,i9",
    "REVIEWED 3 lost=8",
    "OK analysis=3",
    ("LOBBY 7 state=waiting rule=freestyle size=15x15 k=5 players=2 opening=free clock=none"
     " black=h8,i9 white=a1 turn=white"),
    "LINE 3 rank=2 depth=9 chance=61 moves=h8,i9",
    "ANALYSED 3",
    "BAR 1 turn=7 ply=6 chance=100",
    "OK tournament=3",
    "OK state=waiting round=0",
    "TOLD name=ann tournament=3 :Tea is served",
    ("LOBBY 7 state=playing rule=freestyle size=15x15 k=5 players=2 opening=free clock=5+3 "
     "tournament=3 round=2"),
    ("TOURNAMENT 3 state=playing system=swiss round=2 rounds=5 entrants=9 running=1 wait=500 "
     "rule=freestyle size=15x15 k=5 players=2 opening=free clock=5+3 organiser=ann code=abcdef "
     "entered=yes :Club night"),
    ("STANDING 3 rank=1 name=bob points=1.5 buchholz=2 berger=1.25 results=W4,D2,P3 rating=1600 "
     "bot=yes withdrawn=yes lobby=7"),
    "PAIRED 3 round=2 names=ann,bob results=draw,draw was=win,loss game=12 lobby=7",
    "THREAT 1 kind=open-three color=1 from=g9 to=i7 at=f10",
    "EXERCISE number=7 of=13 goal=win kind=vcf plies=3 grade=2 :rule=renju moves=h8",
    "TRIED result=right line=h8,i9",
    "OK move=11",
    "ONLINE name=ann account=no playing=yes rating=1500 bot=yes",
    "BANNED name=bob what=entry address=10.0.0.7 minutes=5 :spam",
    "VOIDED 9 name=ann rating=1500 change=-162",
    "RANKED rank=1 name=ann rating=1662 rd=290 games=1",
    "RATING rule=caro variant=caro5 rating=1662 rd=290 games=1",
    ("PLAYED 9 ended=1790000000 rule=freestyle size=3x3 k=3 players=2 opening=free clock=none"
     " names=ann,bob winner=none reason=full plies=9"),
};

static char bytes[400];

static bool read_message(const char *text, struct message *message)
{
    assert_true(strlen(text) < sizeof bytes);
    memcpy(bytes, text, strlen(text) + 1);
    return message_parse(bytes, strlen(text), message);
}

static void assert_reads_as(const char *text, const char *expected)
{
    struct message message;
    struct buffer out = {0};
    assert_true(read_message(text, &message));
    message_write(&out, &message);
    assert_int_equal(out.bytes[out.length - 1], '\n');
    out.bytes[out.length - 1] = '\0';
    assert_string_equal(out.bytes, expected);
    buffer_free(&out);
    message_free(&message);
}

static bool has_sample(const char *verb, const char *key)
{
    for (int i = 0; i < COUNT_OF(SAMPLES); i++) {
        struct line line;
        memcpy(bytes, SAMPLES[i], strlen(SAMPLES[i]));
        assert_true(line_parse(&line, bytes, strlen(SAMPLES[i]), &(struct problem){0}));
        if (line_is(&line, verb) && (!key || line_value(&line, key)))
            return true;
    }
    return false;
}

TEST(every_message_is_written_as_it_was_read)
{
    for (int i = 0; i < COUNT_OF(SAMPLES); i++)
        assert_reads_as(SAMPLES[i], SAMPLES[i]);
}

TEST(every_message_and_key_has_a_sample)
{
    for (int kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        const struct message_format *format = &MESSAGE_FORMATS[kind];
        for (const struct message_key *key = format->keys; key == format->keys || key->type; key++)
            if (!has_sample(format->verb, key->name))
                fail_because("no sample of %s %s", format->verb, key->name ? key->name : "");
    }
}

TEST(an_unknown_keyword_is_kept_as_it_came)
{
    static const char *const NEWER[] = {
        "ERR teapot :short and stout",
        "BYE reason=upgrade",
        "SEAT 7 seat=1 kind=team name=ann",
        "TURN 7 turn=4 ply=3 seat=2 do=bid about=komi options=1,2",
        "ASKED 7 seat=1 what=pause",
        "END 7 winner=1,3 reason=capture foul=double-capture",
    };
    for (int i = 0; i < COUNT_OF(NEWER); i++)
        assert_reads_as(NEWER[i], NEWER[i]);
}

TEST(an_unknown_setting_leaves_the_others_readable)
{
    struct message message;
    const struct announced_settings *settings = &message.lobby.settings;
    assert_true(read_message(
        "LOBBY 7 state=waiting rule=pente size=19x19 k=6 players=3 opening=pie clock=byoyomi",
        &message));
    assert_int_equal(settings->known.rules.width, 19);
    assert_int_equal(settings->known.rules.k, 6);
    assert_int_equal(settings->known.rules.players, 3);
    assert_string_equal(settings->unknown.rule, "pente");
    assert_string_equal(settings->unknown.opening, "pie");
    assert_string_equal(settings->unknown.clock, "byoyomi");

    assert_true(read_message("LOBBY 7 rule=caro variant=caro7 size=200 players=9", &message));
    assert_int_equal(settings->known.rules.rule, RULE_CARO);
    assert_string_equal(settings->unknown.rule, "caro7");
    assert_string_equal(settings->unknown.size, "200");
    assert_string_equal(settings->unknown.players, "9");
}

TEST(an_unknown_key_is_skipped_and_a_malformed_value_is_absent)
{
    assert_reads_as("WATCHERS 7 count=many mood=tense", "WATCHERS 7 count=0");
    assert_reads_as("TURN 7 turn=1 ply=0 seat=1 do=move inside=g7 fouls=a1,? clocks=1,x count=99",
                    "TURN 7 turn=1 ply=0 seat=1 do=move");
    assert_reads_as("ENTER 7 seats=1,9", "ENTER 7 seats=none");
    assert_reads_as("START 7 game=1 colors=1,2,3,4,5,6,7,8,1", "START 7 game=1 colors=");
}

TEST(a_line_without_what_it_needs_is_no_message)
{
    static const char *const NONSENSE[] = {
        "",       "DANCE 7",       "GONE",           "GONE 0",
        "UNDO 7", "UNDO 7 ply=-1", "ASKED 7 seat=9", "MOVE 7 ply=1 seat=1 color=1 at=there",
    };
    struct message message;
    for (int i = 0; i < COUNT_OF(NONSENSE); i++)
        assert_false(read_message(NONSENSE[i], &message));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_is_written_as_it_was_read),
        cmocka_unit_test(every_message_and_key_has_a_sample),
        cmocka_unit_test(an_unknown_keyword_is_kept_as_it_came),
        cmocka_unit_test(an_unknown_setting_leaves_the_others_readable),
        cmocka_unit_test(an_unknown_key_is_skipped_and_a_malformed_value_is_absent),
        cmocka_unit_test(a_line_without_what_it_needs_is_no_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
