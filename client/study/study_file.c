#include "client/study/study_file.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "client/config/folders.h"
#include "client/record/record_file.h"
#include "common/base/memory.h"
#include "common/sys/file.h"
#include "common/sys/now.h"
#include "common/text/text.h"

static const char FOLDER[] = "studies/";
static const char GUESTS_FILE[] = "study.txt";

enum { MAX_GUESTS_KB = 64 }; /* it is on the host's disk */

void study_file_invent_name(struct buffer *path, const char *prefix)
{
    char day[sizeof "2000-12-31"];
    struct tm today;
    strftime(day, sizeof day, "%Y-%m-%d", localtime_r(&(time_t){now_unix_seconds()}, &today));
    for (int number = 1; number == 1 || access(path->bytes, F_OK) == 0; number++) {
        buffer_clear(path);
        buffer_printf(path, "%s%s-%d.txt", prefix, day, number);
    }
}

/* By way of a hidden file beside it, so that a crash or a full disk leaves the old one whole. */
static bool replace(const char *path, const struct record *record, struct problem *problem)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    struct buffer fresh = {0};
    buffer_printf(&fresh, "%.*s.%d.%s", (int)(name - path), path, (int)getpid(), name);
    unlink(fresh.bytes);
    bool is_saved = record_file_save(fresh.bytes, record, problem) &&
                    ((file_sync_path(fresh.bytes) && rename(fresh.bytes, path) == 0) ||
                     refuse(problem, ERROR_STORAGE, "%s: %s", path, strerror(errno)));
    unlink(fresh.bytes);
    buffer_free(&fresh);
    return is_saved;
}

/* `own` is the path that may be replaced, and becomes this one. */
static bool save(const struct record *record, const char *path, struct buffer *own,
                 struct problem *problem)
{
    if (strcmp(path, buffer_text(own)) == 0)
        return replace(path, record, problem);
    if (!record_file_save(path, record, problem))
        return false;
    buffer_clear(own);
    buffer_add(own, path);
    return true;
}

bool study_file_save(struct study *study, const char *path, struct problem *problem)
{
    return save(&study->record, path, &study->saved_path, problem);
}

bool study_file_keep(struct study *study, struct problem *problem)
{
    char folder[PATH_MAX];
    if (!folder_make(FOLDER_DATA, FOLDER, folder, problem))
        return false;
    struct buffer path = {0};
    if (study->kept_path.length > 0)
        buffer_add(&path, study->kept_path.bytes);
    else
        study_file_invent_name(&path, folder);
    bool is_kept = save(&study->record, path.bytes, &study->kept_path, problem);
    buffer_free(&path);
    return is_kept;
}

static bool find_guests(struct buffer *path, struct problem *problem)
{
    char folder[PATH_MAX];
    if (!folder_make(FOLDER_STATE, "", folder, problem))
        return false;
    buffer_printf(path, "%s%s", folder, GUESTS_FILE);
    return true;
}

bool study_file_keep_guests(const struct study *study, struct problem *problem)
{
    struct buffer text = {0};
    struct buffer path = {0};
    record_write_text(&text, &study->record);
    bool is_kept =
        (text.length <= (size_t)MAX_GUESTS_KB * 1024 ||
         refuse(problem, ERROR_LIMIT, "at most %d KB are kept over ssh", MAX_GUESTS_KB)) &&
        find_guests(&path, problem) && replace(path.bytes, &study->record, problem);
    buffer_free(&text);
    buffer_free(&path);
    return is_kept;
}

struct study *study_file_open_guests(void)
{
    struct buffer path = {0};
    struct record record;
    struct record_report report = {0};
    struct problem ignored;
    bool is_loaded = find_guests(&path, &ignored) &&
                     record_file_load(path.bytes, 1, NULL, &record, &report, &ignored);
    record_report_free(&report);
    buffer_free(&path);
    return is_loaded ? study_new(&record) : NULL;
}

/* Its name is one that we invent: the user's own file there may hold more than this one game. */
static bool is_kept_name(const char *name)
{
    return strcmp(name + strspn(name, "0123456789-"), ".txt") == 0;
}

void study_file_note_source(struct study *study, const char *path)
{
    char folder[PATH_MAX];
    if (folder_make(FOLDER_DATA, FOLDER, folder, &(struct problem){0}) &&
        strncmp(path, folder, strlen(folder)) == 0 && is_kept_name(path + strlen(folder)))
        buffer_add(&study->kept_path, path);
}

struct kept {
    time_t changed;
    char *path;
};

static int compare_newest_first(const void *first, const void *second)
{
    const struct kept *a = first;
    const struct kept *b = second;
    return a->changed != b->changed ? (a->changed < b->changed ? 1 : -1) : strcmp(b->path, a->path);
}

static void add_row(struct page *page, const struct kept *kept)
{
    char when[sizeof "2000-12-31 23:59"];
    struct tm local;
    struct buffer command = {0};
    strftime(when, sizeof when, "%Y-%m-%d %H:%M", localtime_r(&kept->changed, &local));
    buffer_add(&command, "/analyse ");
    text_add_cleaned(&command, kept->path, strlen(kept->path));
    page_add(page, command.bytes, "%-20s changed %s", strrchr(kept->path, '/') + 1, when);
    buffer_free(&command);
}

bool study_file_list(struct page *page, struct problem *problem)
{
    char folder[PATH_MAX];
    if (!folder_make(FOLDER_DATA, FOLDER, folder, problem))
        return false;
    DIR *directory = opendir(folder);
    if (!directory)
        return refuse(problem, ERROR_STORAGE, "%s: %s", folder, strerror(errno));
    struct kept *all = NULL;
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        struct stat status;
        struct buffer path = {0};
        if (!is_kept_name(entry->d_name) ||
            fstatat(dirfd(directory), entry->d_name, &status, 0) != 0)
            continue;
        buffer_printf(&path, "%s%s", folder, entry->d_name);
        all = memory_resize(all, count + 1, sizeof *all);
        all[count++] = (struct kept){status.st_mtime, path.bytes};
    }
    closedir(directory);
    if (all)
        qsort(all, count, sizeof *all, compare_newest_first);
    for (size_t i = 0; i < count; i++) {
        add_row(page, &all[i]);
        free(all[i].path);
    }
    free(all);
    return count > 0 || refuse(problem, ERROR_NOT_FOUND, "no study has been kept yet");
}
