/* A run as the JSON that the page's script reads; run.js describes its keys. */
#ifndef ARC_REPORT_REPLAY_DATA_H
#define ARC_REPORT_REPLAY_DATA_H

#include <arcread/report.h>

/* Reads the source to its end. */
arcread_code arc_replay_data(arcread_source *source, const arcread_replay_options *options,
                             arcread_buffer *out, arcread_error *error);

#endif
