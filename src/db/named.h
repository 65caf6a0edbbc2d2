/* Pieces of SQL that give each row of `documents` its name, whatever its collection. */
#ifndef DB_NAMED_H
#define DB_NAMED_H

#define DOCUMENT_NAME                                                                              \
    "coalesce(c.name, f.name, k.name, s.name, e.name, m.name, b.name, r.name, t.name, a.name, "    \
    "n.name)"

#define NAMED_DOCUMENTS                                                                            \
    "documents LEFT JOIN cards AS c USING (document) LEFT JOIN card_facts AS f USING (document)"   \
    " LEFT JOIN decks AS k USING (document) LEFT JOIN statuses AS s USING (document)"              \
    " LEFT JOIN enemies AS e USING (document) LEFT JOIN moves AS m USING (document)"               \
    " LEFT JOIN battle_statuses AS b USING (document) LEFT JOIN traits AS r USING (document)"      \
    " LEFT JOIN types AS t USING (document) LEFT JOIN stats AS a USING (document)"                 \
    " LEFT JOIN natures AS n USING (document)"

#endif
