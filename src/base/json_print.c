/* Layout around cJSON's own printing of strings and numbers. */
#include "base/json.h"

#include "base/words.h"

enum { EXCERPT_BYTES = 80, LINE_BYTES = 72 };

void json_add_compact(Buffer *text, const cJSON *item) {
    char *printed = cJSON_PrintUnformatted(item);
    if (printed)
        buffer_add(text, printed);
    else
        text->failed = true;
    cJSON_free(printed);
}

void json_add_excerpt(Buffer *text, const cJSON *item) {
    size_t start = text->length;
    json_add_compact(text, item);
    if (text->length - start <= EXCERPT_BYTES)
        return;
    buffer_truncate(text, start + EXCERPT_BYTES);
    drop_partial_character(text->data + start);
    text->length = start + strlen(text->data + start);
    buffer_add(text, "...");
}

/* Spends a budget of bytes, so that measuring a large item stays cheap. */
static bool fits(const cJSON *item, size_t *room) {
    JSON_EACH (child, item) {
        size_t size = 4 + (child->string ? strnlen(child->string, *room) + 4 : 0) +
                      (child->valuestring ? strnlen(child->valuestring, *room) : 0);
        if (size > *room)
            return false;
        *room -= size;
        if (!fits(child, room))
            return false;
    }
    return true;
}

void json_add_pretty(Buffer *text, const cJSON *item, int depth) {
    if (!item->child) {
        json_add_compact(text, item);
        return;
    }
    size_t room = LINE_BYTES;
    bool one_line = fits(item, &room);
    bool object = cJSON_IsObject(item);
    buffer_add(text, object ? "{" : "[");
    JSON_EACH (child, item) {
        if (!one_line)
            buffer_format(text, "\n%*s", 2 * depth + 2, "");
        if (object) {
            json_add_compact(text, &(cJSON){.type = cJSON_String, .valuestring = child->string});
            buffer_add(text, ": ");
        }
        json_add_pretty(text, child, depth + 1);
        if (child->next)
            buffer_add(text, one_line ? ", " : ",");
    }
    if (!one_line)
        buffer_format(text, "\n%*s", 2 * depth, "");
    buffer_add(text, object ? "}" : "]");
}

carddb_status json_finish(cJSON *json, bool complete, char **text, carddb_error *error) {
    Buffer printed = {.failed = !json || !complete};
    if (!printed.failed)
        json_add_pretty(&printed, json, 0);
    buffer_add(&printed, "\n");
    cJSON_Delete(json);
    return buffer_finish(&printed, text, error);
}
