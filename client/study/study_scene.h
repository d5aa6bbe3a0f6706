/* What the analysis board draws besides the stones. */
#pragma once

#include "client/model/analysis.h"
#include "client/present/scene.h"
#include "client/study/study.h"

/* The scene has the position on show. On one point, the record's own mark comes before the engine's
 * letter, and that before a branch's number. */
void study_scene_add(struct scene *scene, const struct study *study,
                     const struct analysis_lines *analysis);

/* A mark's label, or else a character for its shape. */
const char *study_mark_text(const struct tree *tree, const struct tree_mark *mark);
