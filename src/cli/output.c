/* realpath is an X/Open function. */
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)

#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "progress.h"

enum {
    FILE_MODE = 0666,
    DEFAULT_COLUMNS = 132
};

static bool write_all(int file, arcread_buffer *buffer) {
    const char *at = arcread_buffer_data(buffer);
    size_t left = arcread_buffer_size(buffer);
    while (left) {
        ssize_t written = write(file, at, left);
        if (written >= 0) {
            at += written;
            left -= (size_t)written;
        } else if (errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void cli_emit(arcread_buffer *buffer) {
    if (arcread_buffer_size(buffer) && isatty(STDOUT_FILENO)) {
        cli_progress_hide();
    }
    if (!write_all(STDOUT_FILENO, buffer)) {
        _exit(errno == EPIPE ? EXIT_ERROR : cli_complain("standard output: %s", strerror(errno)));
    }
    arcread_buffer_clear(buffer);
}

static bool write_and_close(int file, arcread_buffer *buffer) {
    bool written = write_all(file, buffer);
    int cause = errno;
    bool closed = close(file) == 0;
    errno = written ? errno : cause;
    return written && closed;
}

/* Writes beside `path` and renames. Signals wait meanwhile, so that none leaves the temporary file behind. */
static bool replace(const char *path, mode_t mode, arcread_buffer *buffer) {
    char temporary[PATH_MAX];
    const char *slash = strrchr(path, '/');
    if (snprintf(temporary, sizeof temporary, "%.*s.arcread-XXXXXX", slash ? (int)(slash + 1 - path) : 0,
                 path) >= (int)sizeof temporary) {
        errno = ENAMETOOLONG;
        return false;
    }
    sigset_t all;
    sigset_t before;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, &before);
    int file = mkstemp(temporary);
    bool good = file >= 0 && write_and_close(file, buffer);
    if (good) {
        (void)chmod(temporary, mode); /* some file systems have no modes */
        good = rename(temporary, path) == 0;
    }
    int cause = errno;
    if (file >= 0 && !good) {
        (void)unlink(temporary);
    }
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return good;
}

static bool save(const char *path, arcread_buffer *buffer) {
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        (void)umask(mask);
        return replace(path, FILE_MODE & ~mask, buffer);
    }
    if (!S_ISREG(old.st_mode)) { /* a device or a pipe is written to, never replaced */
        int file = open(path, O_WRONLY);
        return file >= 0 && write_and_close(file, buffer);
    }
    char target[PATH_MAX]; /* a link stays a link */
    return realpath(path, target) && access(target, W_OK) == 0 &&
           replace(target, old.st_mode & ~S_IFMT, buffer);
}

arcread_code cli_save(const char *path, arcread_buffer *buffer, arcread_error *error) {
    if (!path || strcmp(path, "-") == 0) {
        cli_emit(buffer);
    } else if (!save(path, buffer)) {
        return cli_fail(error, ARCREAD_ERROR_IO, "%s: cannot write: %s", path, strerror(errno));
    }
    arcread_buffer_clear(buffer);
    return ARCREAD_OK;
}

int cli_print(const cli_arguments *arguments, cli_writer write) {
    arcread_error error;
    arcread_buffer *out = arcread_buffer_new();
    arcread_code code = out ? write(arguments, out, &error) : cli_out_of_memory(&error);
    code = code == ARCREAD_OK ? cli_save(arguments->text[OPTION_OUTPUT], out, &error) : code;
    arcread_buffer_free(out);
    return code == ARCREAD_OK ? EXIT_WELL : cli_complain("%s", error.message);
}

int cli_columns(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : DEFAULT_COLUMNS;
}

bool cli_wants_color(void) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool cli_ends_with(const char *path, const char *ending) {
    return path && strlen(path) >= strlen(ending) &&
           strcasecmp(path + strlen(path) - strlen(ending), ending) == 0;
}
