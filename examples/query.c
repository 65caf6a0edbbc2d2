/*
 * Lists the cards up to a cost, with SQL and a bound value.
 *   cc query.c $(pkg-config --cflags --libs carddb) -o query && ./query cards.db 1
 */
#include <carddb.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fputs("usage: query DATABASE MAX_COST\n", stderr);
        return 2;
    }
    const char *sql = "SELECT name, cost FROM card_stats WHERE cost <= ? ORDER BY cost, name";
    carddb *db = NULL;
    carddb_rows *rows = NULL;
    carddb_error error;
    if (carddb_open(argv[1], 0, &db, &error) == CARDDB_OK &&
        carddb_query(db, sql, &rows, &error) == CARDDB_OK &&
        carddb_rows_bind_integer(rows, 1, strtol(argv[2], NULL, 10), &error) == CARDDB_OK) {
        while (carddb_rows_next(rows, &error))
            printf("%d %s\n", (int)carddb_rows_integer(rows, 1), carddb_rows_text(rows, 0));
    }
    if (error.code != CARDDB_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    carddb_rows_free(rows);
    carddb_close(db);
    return error.code != CARDDB_OK;
}
