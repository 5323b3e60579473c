/* NumPy's .npz files: a zip archive of .npy files, of which those with grids or pictures are read. */
#include <errno.h>
#include <minizip/unzip.h>
#include <stdlib.h>

#include "core/limits.h"
#include "input/format.h"
#include "input/producer.h"

enum {
    NAME_BYTES = 256,
    MOST_HELD_BYTES = 320 << 20 /* of an archive that is not a plain file, since its index is at its end */
};

typedef struct npz {
    arc_bytes held; /* the whole archive, unless it is read from its path */
    size_t position;
    unzFile zip;
    int found;      /* minizip's answer on moving to the current member */
    size_t number;  /* of that member, from 1 */
    uint64_t bytes; /* that the arrays with screens unpack to, so far */
    bool any_step;

    arc_input member; /* its stream is NULL between members */
    char name[ARCREAD_MESSAGE_SIZE / 2];
    uint64_t size; /* unpacked; 0 once it is counted in `bytes` */
    void *array;
} npz;

static voidpf held_open(voidpf archive, const void *name, int mode) {
    (void)name;
    (void)mode;
    return archive;
}

static uLong held_read(voidpf opaque, voidpf file, void *into, uLong size) {
    (void)opaque;
    npz *archive = file;
    size_t left = archive->held.size - archive->position;
    size = size < left ? size : left;
    memcpy(into, archive->held.data + archive->position, size);
    archive->position += size;
    return size;
}

static ZPOS64_T held_tell(voidpf opaque, voidpf file) {
    (void)opaque;
    return ((npz *)file)->position;
}

static long held_seek(voidpf opaque, voidpf file, ZPOS64_T offset, int origin) {
    (void)opaque;
    npz *archive = file;
    size_t base = origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                  : origin == ZLIB_FILEFUNC_SEEK_CUR ? archive->position
                                                     : archive->held.size;
    if (offset > archive->held.size - base) {
        return -1;
    }
    archive->position = base + offset;
    return 0;
}

static int held_succeed(voidpf opaque, voidpf file) {
    (void)opaque;
    (void)file;
    return 0;
}

/* minizip has one answer for damage and for a failed allocation, so errno tells which. */
static arcread_code zip_failed(const char *name, arcread_error *error) {
    return errno == ENOMEM ? arc_fail(error, ARCREAD_ERROR_MEMORY, "%s: out of memory", name)
                           : arc_fail(error, ARCREAD_ERROR_FORMAT,
                                      "%s: the zip or .npz archive is damaged or cut off", name);
}

static arcread_code open_zip(npz *archive, const arc_input *input, arcread_error *error) {
    const char *path = arc_stream_path(input->stream);
    if (!path) {
        ARC_TRY(arc_stream_peek(input->stream, MOST_HELD_BYTES + 1, &archive->held, error));
    }
    if (archive->held.size > MOST_HELD_BYTES) {
        return arc_fail(error, ARCREAD_ERROR_LIMIT,
                        "%s: past the limit of %d MB for an .npz that is not a plain file", input->name,
                        MOST_HELD_BYTES >> 20);
    }
    zlib_filefunc64_def held = {held_open, held_read,    NULL,         held_tell,
                                held_seek, held_succeed, held_succeed, archive};
    errno = 0;
    archive->zip = unzOpen2_64(path ? path : "", path ? NULL : &held);
    return archive->zip ? ARCREAD_OK : zip_failed(input->name, error);
}

static bool name_member(const npz *archive, char name[NAME_BYTES], unz_file_info64 *about) {
    memset(name, 0, NAME_BYTES);
    return unzGetCurrentFileInfo64(archive->zip, about, name, NAME_BYTES - 1, NULL, 0, NULL, 0) == UNZ_OK;
}

/* Any other zip archive is refused whole, so that none of its files is lost without a word. */
static arcread_code check_members(npz *archive, const arc_input *input, arcread_error *error) {
    size_t count = 0;
    int found = unzGoToFirstFile(archive->zip);
    for (; found == UNZ_OK; found = unzGoToNextFile(archive->zip)) {
        char name[NAME_BYTES];
        unz_file_info64 about;
        if (!name_member(archive, name, &about)) {
            break;
        }
        const char *ending = strrchr(name, '.');
        if (!ending || strcmp(ending, ".npy") != 0) {
            return arc_fail(error, ARCREAD_ERROR_FORMAT,
                            "%s: it is a zip archive, and no .npz; unpack it first", input->name);
        }
        if (++count > ARC_MAX_NPZ_ARRAYS) {
            return arc_fail(error, ARCREAD_ERROR_LIMIT, "%s: past the limit of %d arrays in an .npz",
                            input->name, ARC_MAX_NPZ_ARRAYS);
        }
    }
    archive->found = unzGoToFirstFile(archive->zip);
    return found == UNZ_END_OF_LIST_OF_FILE ? ARCREAD_OK : zip_failed(input->name, error);
}

/* Closing a member that has been read to its end checks its sum. */
static arcread_code unpack(void *state, arc_stream *from, arc_room *room, arcread_error *error) {
    enum {
        FIRST_BYTES = 4096 /* enough for the header of an array that is then passed over */
    };
    npz *archive = state;
    errno = 0;
    int count = unzReadCurrentFile(archive->zip, room->data,
                                   unztell64(archive->zip) ? (unsigned)room->size : FIRST_BYTES);
    room->filled = count > 0 ? (size_t)count : 0;
    bool good = count > 0 || (count == 0 && unzCloseCurrentFile(archive->zip) == UNZ_OK);
    return good ? ARCREAD_OK : zip_failed(arc_stream_name(from), error);
}

static arcread_code open_member(npz *archive, const arc_input *input, arcread_error *error) {
    char name[NAME_BYTES];
    unz_file_info64 about;
    errno = 0;
    if (!name_member(archive, name, &about) || unzOpenCurrentFile(archive->zip) != UNZ_OK) {
        return zip_failed(input->name, error);
    }
    for (char *c = name; *c; c++) {
        *c = (char)((uint8_t)*c < ' ' || *c == '\x7f' ? '?' : *c);
    }
    (void)snprintf(archive->name, sizeof archive->name, "%s: %s", input->name, name);
    archive->size = about.uncompressed_size;
    archive->member = (arc_input){.name = archive->name,
                                  .warner = input->warner,
                                  .is_part = true,
                                  .hints = input->hints,
                                  .session = ++archive->number};
    archive->array = calloc(1, arc_npy_format.state_size);
    ARC_TRY(archive->array ? arc_stream_open_memory("", 0, archive->name, &archive->member.stream, error)
                           : arc_out_of_memory(error));
    return arc_stream_add_filter(archive->member.stream, (arc_filter){unpack, NULL, archive}, error);
}

static void close_member(npz *archive) {
    if (archive->array) {
        arc_npy_format.release(archive->array);
    }
    free(archive->array);
    arc_stream_close(archive->member.stream);
    archive->array = NULL;
    archive->member.stream = NULL;
}

/* An array counts towards the limit from its first screen, before any more of it is unpacked. */
static arcread_code count_member(npz *archive, arcread_error *error) {
    bool fits = archive->size <= ARC_MAX_NPZ_BYTES - archive->bytes;
    archive->bytes += fits ? archive->size : 0;
    archive->size = 0;
    return fits ? ARCREAD_OK
                : arc_fail(error, ARCREAD_ERROR_LIMIT,
                           "%s: the arrays unpack to more than the limit of %d MB for an .npz", archive->name,
                           ARC_MAX_NPZ_BYTES >> 20);
}

static arcread_code next(void *state, const arc_input *input, arc_step *step, arcread_error *error) {
    npz *archive = state;
    if (!archive->zip) {
        ARC_TRY(open_zip(archive, input, error));
        ARC_TRY(check_members(archive, input, error));
    }
    while (archive->found == UNZ_OK) {
        ARC_TRY(archive->member.stream ? ARCREAD_OK : open_member(archive, input, error));
        arcread_code code = arc_npy_format.next(archive->array, &archive->member, step, error);
        archive->any_step |= code != ARCREAD_END;
        if (code == ARCREAD_OK || step->damage) {
            return code == ARCREAD_OK ? count_member(archive, error) : code;
        }
        close_member(archive);
        archive->found = unzGoToNextFile(archive->zip);
        if (code != ARCREAD_END) {
            return arc_step_damaged(step, error);
        }
    }
    const char *cause = arc_hints_cause(input->hints);
    return archive->any_step
               ? ARCREAD_END
               : arc_fail(error, ARCREAD_ERROR_FORMAT, "%s: no array in it holds grids or pictures%s%s",
                          input->name, cause ? "; for the last one, " : "", cause ? cause : "");
}

static void release(void *state) {
    npz *archive = state;
    close_member(archive);
    if (archive->zip) {
        (void)unzClose(archive->zip);
    }
}

const arc_format arc_npz_format = {sizeof(npz), next, release};
