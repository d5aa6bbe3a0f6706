#pragma once

#include "common/record/writer.h"

/* False if the format refuses the record. Otherwise what is written must read back with the same
 * diagram, variations, comments and marks. */
bool tree_reads_back(const struct record *record, enum record_format format);
