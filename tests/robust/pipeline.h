/* The library's calls on one input, as a program that embeds it would make them. */
#ifndef TESTS_ROBUST_PIPELINE_H
#define TESTS_ROBUST_PIPELINE_H

#include <arcread/arcread.h>

/* Appends all that is made of each reading: JSON, words, verdicts, an overlay, and at last a plan. */
arcread_code pipeline_run(const char *path, arcread_buffer *out, arcread_error *error);
/* Appends the replay page and the proof. */
arcread_code pipeline_publish(const char *path, arcread_buffer *out, arcread_error *error);
/* Reads a run's scenes, with a copy of the tracker from the third step on, and then writes what it has
 * learnt. */
arcread_code pipeline_scenes(const char *path, const arcread_sheets *sheets, arcread_buffer *out,
                             arcread_error *error);

#endif
