/* Sheets: what is known of a game's pieces, as text that a person can edit. */
#ifndef ARCREAD_SHEET_H
#define ARCREAD_SHEET_H

#include <arcread/base.h>

ARCREAD_BEGIN_DECLS

/* The sheets that a tracker may use. They never change, so threads may share them. */
typedef struct arcread_sheets arcread_sheets;

/* `choice` is a built-in sheet's name, a file's path, or "none". NULL gives all the built-in sheets, each
 * of which is then used only on screens of its own game. */
ARCREAD_API arcread_code arcread_sheets_load(const char *choice, arcread_sheets **sheets,
                                             arcread_error *error);
ARCREAD_API void arcread_sheets_free(arcread_sheets *sheets);
/* The name of the nth sheet, or NULL past the last. */
ARCREAD_API const char *arcread_sheets_name(const arcread_sheets *sheets, size_t n);

ARCREAD_END_DECLS

#endif
