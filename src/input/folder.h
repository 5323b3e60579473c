/* The files of a folder. */
#ifndef ARC_INPUT_FOLDER_H
#define ARC_INPUT_FOLDER_H

#include "core/buffer.h"

/* Appends the path of each input file under `path`, in natural order (step_2 before step_10), each ended
 * by a NUL. Anything but a folder gives itself; a folder without any input is an error. */
arcread_code arc_list_files(const char *path, arcread_buffer *paths, arcread_error *error);
/* The same walk, for the files whose name `wanted` accepts. There may be none. */
arcread_code arc_find_files(const char *folder, bool (*wanted)(const char *name), arcread_buffer *paths,
                            arcread_error *error);

#endif
