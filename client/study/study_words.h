/* The analysis board in words. Each function appends, and may append nothing. */
#pragma once

#include "client/model/analysis.h"
#include "client/model/lobby.h"
#include "client/study/study.h"

/* "Move 12 of 40, in a variation. White played H9. Black to move." The lobby has its line. */
void study_describe_position(struct buffer *out, const struct study *study,
                             const struct lobby *lobby);

/* What leads to a node: "H9", "swap" or "offer H7, G9". */
void study_describe_action(struct buffer *out, const struct tree *tree, int node);

/* "Branches: 1 H9, 2 G7.", if the line forks here. */
void study_describe_branches(struct buffer *out, const struct study *study);

/* "Marks: a at H9." */
void study_describe_marks(struct buffer *out, const struct study *study);

/* What comes before the engine's lines: how deep they are, and what they mean for a decision. */
void study_describe_analysis(struct buffer *out, const struct study *study,
                             const struct analysis_lines *analysis);

/* "A  55%  H9 G7 I9", with at most that many moves. */
void study_describe_line(struct buffer *out, const struct ranked_moves *line, int index, int most);

/* For a screen without a panel: each line's letter and chance, and whether there is a comment. */
void study_describe_briefly(struct buffer *out, const struct study *study,
                            const struct analysis_lines *analysis);

/* For a list of moves: "?" for a mistake, else "+" at a fork. The number is as in study.h. */
const char *study_sign_of_move(const struct study *study, int number);
