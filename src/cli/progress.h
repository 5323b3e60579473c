/* A progress bar on stderr: only on a terminal, and only once the work has proved long. One thread at a time.
 */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

void cli_progress_begin(void);
/* `done` is from 0 to 1, or negative where the total is not known. */
void cli_progress_show(double done);
/* Call before writing anything else to the terminal. */
void cli_progress_hide(void);

#endif
