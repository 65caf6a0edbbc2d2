/* The database's file, and the others that commands read and write. */
#include "tool/tool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *database_path(const Call *call) {
    const char *path = given(call, OPTION_DB) ? call->options[OPTION_DB] : getenv("CARDDB");
    return path && *path ? path : "cards.db";
}

bool database_exists(const Call *call) {
    struct stat file;
    return stat(database_path(call), &file) == 0 ? file.st_size > 0 : errno != ENOENT;
}

carddb_status open_database(Call *call) {
    return carddb_open(database_path(call), 0, &call->db, &call->error);
}

char *read_whole(const char *path, size_t *length) {
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    char *text = NULL;
    size_t capacity = 0;
    for (*length = 0; stream && *length == capacity && capacity <= CARDDB_MAX_FILE_BYTES;) {
        capacity =
            capacity > CARDDB_MAX_FILE_BYTES / 2 ? CARDDB_MAX_FILE_BYTES + 1 : capacity * 2 + 4096;
        text = must(realloc(text, capacity + 1));
        *length += fread(text + *length, 1, capacity - *length, stream);
        text[*length] = '\0';
    }
    if (!stream || ferror(stream)) {
        complain("%s: cannot be read: %s", path, strerror(errno));
        free(text);
        text = NULL;
    }
    if (stream && stream != stdin)
        (void)fclose(stream);
    return text;
}

/* A slip of the hand must not put a save over a database or a file of cards. */
static bool holds_other_data(const char *path) {
    char start[64] = "";
    FILE *stream = fopen(path, "rb");
    size_t length = stream ? fread(start, 1, sizeof start - 1, stream) : 0;
    if (stream)
        (void)fclose(stream);
    return length > 0 && !strstr(start, "carddb-save");
}

static bool write_text(const char *path, const char *mode, const char *text) {
    FILE *stream = fopen(path, mode);
    if (!stream)
        return false;
    bool written = fputs(text, stream) >= 0;
    return fclose(stream) == 0 && written;
}

static bool replace_file(const char *path, const char *text) {
    char *draft;
    if (asprintf(&draft, "%s.%ld~", path, (long)getpid()) < 0)
        return false;
    bool replaced = write_text(draft, "wx", text) && rename(draft, path) == 0;
    int cause = errno;
    if (!replaced)
        (void)remove(draft);
    free(draft);
    errno = cause;
    return replaced;
}

bool write_save(carddb_fight *fight, const char *path) {
    struct stat file;
    bool ordinary = lstat(path, &file) != 0 || S_ISREG(file.st_mode);
    if (stat(path, &file) == 0 && S_ISREG(file.st_mode) && holds_other_data(path)) {
        complain("%s: holds something that is not a save; choose another name, or remove it", path);
        return false;
    }
    char *text;
    carddb_error error;
    if (carddb_fight_save(fight, &text, &error) != CARDDB_OK) {
        complain("%s", error.message);
        return false;
    }
    bool written = ordinary ? replace_file(path, text) : write_text(path, "w", text);
    if (!written)
        complain("%s: cannot be written: %s", path, strerror(errno));
    carddb_free(text);
    return written;
}
