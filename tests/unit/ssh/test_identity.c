#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

#include "common/sys/now.h"
#include "gateway/identity.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static struct identity claim(struct identity_store store, const char *code, const char *key)
{
    struct identity identity;
    struct problem problem;
    assert_true(identity_claim(&identity, store, code, key, &problem));
    return identity;
}

static struct path home_of(const struct identity *identity)
{
    struct path home;
    snprintf(home.text, sizeof home.text, "%s", identity->home.bytes);
    return home;
}

/* Returns its home. */
static struct path visit_days_ago(struct identity_store store, const char *key, int days)
{
    struct identity identity = claim(store, NULL, key);
    struct path home = home_of(&identity);
    scratch_write(&home, "token", "1");
    identity_release(&identity);
    struct timeval then = {.tv_sec = now_unix_seconds() - (int64_t)days * DAY_SECONDS};
    assert_int_equal(utimes(path_join(&home, "..").text, (struct timeval[]){then, then}), 0);
    return home;
}

static bool exists(const struct path *path)
{
    return access(path->text, F_OK) == 0;
}

TEST(only_the_code_itself_opens_its_folder)
{
    struct path folder = scratch_make();
    struct identity_store store = {folder.text, 10};
    struct identity first = claim(store, NULL, NULL);
    struct path home = home_of(&first);
    identity_release(&first);
    char code[4 * RETURN_CODE_LENGTH];
    snprintf(code, sizeof code, "%.4s-%s", first.return_code, first.return_code + 4);
    struct identity again = claim(store, code, "SHA256:key");
    assert_string_equal(again.home.bytes, home.text);
    identity_release(&again);

    visit_days_ago(store, "SHA256:key", 0);
    snprintf(code, sizeof code, "%sx", first.return_code);
    for (const char *const *wrong = (const char *[]){code, "", "SHA256:key", "..", NULL}; *wrong;
         wrong++) {
        struct problem problem;
        assert_false(identity_claim(&again, store, *wrong, NULL, &problem));
        assert_int_equal(problem.code, ERROR_DENIED);
    }
    scratch_remove(&folder);
}

TEST(folders_expire_and_the_oldest_make_room_unless_they_are_in_use)
{
    struct path folder = scratch_make();
    struct identity_store store = {folder.text, 3};
    struct path expired = visit_days_ago(store, "a", 91);
    struct path busy = visit_days_ago(store, "b", 89);
    assert_false(exists(&expired));
    struct identity holder = claim(store, NULL, "b");
    assert_int_equal(utimes(path_join(&busy, "..").text, (struct timeval[2]){0}), 0);
    struct path older = visit_days_ago(store, "c", 2);
    struct path newer = visit_days_ago(store, "d", 1);
    assert_true(exists(&older));
    visit_days_ago(store, "e", 0);
    assert_false(exists(&older));
    assert_true(exists(&busy) && exists(&newer));
    identity_release(&holder);
    scratch_remove(&folder);
}

TEST(a_home_with_too_many_files_is_emptied_and_no_link_is_followed)
{
    enum { MOST_FILES = 1000 };
    struct path folder = scratch_make();
    struct path outside = scratch_write(&folder, "outside", "1");
    struct identity identity = claim((struct identity_store){folder.text, 1}, NULL, NULL);
    struct path home = home_of(&identity);
    for (int i = 0; i < MOST_FILES; i++) {
        char name[sizeof "-2147483648"];
        snprintf(name, sizeof name, "%d", i);
        assert_int_equal(symlink(folder.text, path_join(&home, name).text), 0);
    }
    assert_false(identity_trim(&identity));
    struct path last = scratch_write(&home, "last", "");
    assert_true(identity_trim(&identity));
    assert_true(!exists(&last) && exists(&outside));
    identity_release(&identity);
    scratch_remove(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_code_itself_opens_its_folder),
        cmocka_unit_test(folders_expire_and_the_oldest_make_room_unless_they_are_in_use),
        cmocka_unit_test(a_home_with_too_many_files_is_emptied_and_no_link_is_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
