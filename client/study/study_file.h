/* Studies on disk. One that has been changed is kept in a folder of the user's, unasked. */
#pragma once

#include "client/present/page.h"
#include "client/study/study.h"

/* Writes it to its own file in that folder, which it gets the first time. */
bool study_file_keep(struct study *study, struct problem *problem);

/* A guest has one file, for the study that they changed last. Opening gives NULL if there is none.
 */
bool study_file_keep_guests(const struct study *study, struct problem *problem);
struct study *study_file_open_guests(void);

/* It was read from that file. If that is one of those kept, it goes on being kept there. */
void study_file_note_source(struct study *study, const char *path);

/* As record_file_save, but a file that this study was last saved in is replaced. */
bool study_file_save(struct study *study, const char *path, struct problem *problem);

/* A row that opens each of those kept, the last changed first. */
bool study_file_list(struct page *page, struct problem *problem);

/* Makes the path the prefix, today's date and the first number that no file has. */
void study_file_invent_name(struct buffer *path, const char *prefix);
