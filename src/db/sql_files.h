/* The files of schema/ and migrations/, built in by scripts/embed-sql. */
#ifndef DB_SQL_FILES_H
#define DB_SQL_FILES_H

typedef struct SqlFile {
    const char *name; /* its path, less ".sql" */
    const char *text;
} SqlFile;

/* In the Makefile's order, which has the migrations oldest first. Ends with a NULL name. */
extern const SqlFile SQL_FILES[];

#endif
