/* An operation is declared in one place, run in a second and worded in a third. */
#include "db/db.h"
#include "deck/rules.h"
#include "language/operations.h"
#include "support.h"

START_TEST(every_operation_has_a_handler_and_help) {
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        const Shape *shape = &OPERATIONS[opcode];
        ck_assert_msg(shape->name && shape->text && shape->help, "opcode %d has no shape", opcode);
        ck_assert_ptr_eq(find_operation(shape->role, shape->name), shape);
        bool handled = shape->role == FIELD_EFFECT
                           ? core_effect(opcode) || deck_effect(&(Op){.opcode = opcode})
                           : core_value(opcode) || deck_value(opcode);
        ck_assert_msg(handled, "%s has no handler", shape->name);
    }
}

/* This is what lets the random play of that game stand for the whole language. */
START_TEST(workshop_game_uses_every_operation) {
    import_file(SOURCE_DIR "/tests/games/workshop.json");
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        const Shape *shape = &OPERATIONS[opcode];
        ck_assert_msg(
            db_integer(
                db,
                "SELECT (?1, ?2) IN (SELECT kind, op FROM nodes UNION ALL SELECT 'value', value "
                "FROM node_arguments WHERE name IN ('amount', 'times', 'left', 'right'))",
                BIND(TEXT(role_name(shape->role)), TEXT(shape->name))),
            "workshop.json does not use the %s %s", role_name(shape->role), shape->name);
    }
}

START_TEST(every_template_renders) {
    import_file(SOURCE_DIR "/tests/games/workshop.json");
    sqlite3_stmt *row = db_query(
        db, "SELECT id FROM documents WHERE collection IN ('cards', 'enemies', 'statuses')", NULL);
    char *ids[64];
    int count = 0;
    while (db_step(db, row) && count < COUNT(ids))
        ids[count++] = strdup(db_text(row, 0));
    ck_assert_int_gt(count, 20);
    for (int i = 0; i < count; i++) {
        char *text;
        OK(carddb_show(db, NULL, ids[i], false, &text, &error));
        ck_assert_msg(!strpbrk(text, "{}[]|@") && !strstr(text, "(null)") && !strstr(text, " ."),
                      "a template shows through in: %s", text);
        carddb_free(text);
        free(ids[i]);
    }
}

Suite *language_suite(void) {
    return SUITE("language", every_operation_has_a_handler_and_help,
                 workshop_game_uses_every_operation, every_template_renders);
}
