/* Telling formats apart by their content. */
#include "base/words.h"
#include "import/import.h"

static const char POKEMON_GAME[] = "pokemon-tcg";

static bool has(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) && json_get_loosely(object, key);
}

/* `documents` is a list, or one document alone. */
static bool any_has(const cJSON *documents, const char *key) {
    if (!cJSON_IsArray(documents))
        return has(documents, key);
    /* Exact keys first: that is nearly always enough, and far cheaper. */
    JSON_EACH (document, documents)
        if (json_get(document, key))
            return true;
    JSON_EACH (document, documents)
        if (has(document, key))
            return true;
    return false;
}

static Mode mode_shown_by(const cJSON *cards) {
    if (any_has(cards, "supertype"))
        return MODE_TCG;
    if (any_has(cards, "baseStats"))
        return MODE_BATTLE;
    return any_has(cards, "effects") ? MODE_DECK : NO_MODE;
}

static bool has_collection(const cJSON *json) {
    for (Collection collection = COLLECTION_CARDS; collection < COLLECTION_COUNT; collection++)
        if (has(json, COLLECTIONS.words[collection]))
            return true;
    return false;
}

static Format recognise_native(const cJSON *json) {
    const cJSON *header = json_get_loosely(json, "game");
    Format format = {LAYOUT_NATIVE, .stated = NO_MODE,
                     .implied = mode_shown_by(json_get_loosely(json, "cards"))};
    format.game =
        cJSON_GetStringValue(cJSON_IsObject(header) ? json_get_loosely(header, "id") : header);
    int mode = word_index(MODES.words, cJSON_GetStringValue(json_get_loosely(header, "mode")));
    if (mode >= 0)
        format.stated = (Mode)mode;
    if (has(json, "enemies") || has(json, "encounters") || has(json, "statuses"))
        format.implied = MODE_DECK;
    return format;
}

static Format recognise_bare(const cJSON *json) {
    Format format = {LAYOUT_BARE, COLLECTION_CARDS, .stated = NO_MODE, .implied = NO_MODE};
    bool listed = cJSON_IsArray(json);
    const cJSON *first = listed ? json->child : json;
    const cJSON *entries = json_get(first, "cards");
    if (json_get(first, "printedTotal") && json_get(first, "series")) {
        format.collection = COLLECTION_SETS;
        format.foreign = true;
    } else if (cJSON_IsArray(entries) && !json_get(first, "type") && !json_get(first, "effects")) {
        format.collection = COLLECTION_DECKS;
        format.foreign = listed && any_has(entries, "count") && any_has(entries, "name");
    } else {
        format.implied = mode_shown_by(json);
        format.foreign = listed && format.implied == MODE_TCG && any_has(json, "legalities");
    }
    if (format.foreign) {
        format.game = POKEMON_GAME;
        format.implied = MODE_TCG;
    }
    return format;
}

Format recognise(const cJSON *json) {
    if (cJSON_IsArray(json)) {
        JSON_EACH (item, json)
            if (cJSON_IsObject(item))
                return recognise_bare(json);
        return (Format){.layout = json->child ? LAYOUT_UNKNOWN : LAYOUT_EMPTY};
    }
    bool has_id = has(json, "id");
    if (has(json, "scenarios") && !has_id && !has_collection(json))
        return (Format){.layout = LAYOUT_SCENARIOS};
    if (same(json_text(json, "format"), "carddb-save") || (json_get(json, "matchups") && !has_id))
        return (Format){.layout = LAYOUT_OUTPUT};
    if (has_id ? has(json, "game") && has_collection(json)
               : has(json, "game") || has_collection(json))
        return recognise_native(json);
    /* A name alone may as well be a package's. */
    bool is_card =
        has_id || mode_shown_by(json) != NO_MODE ||
        (has(json, "name") && (has(json, "cost") || has(json, "hp") || has(json, "text")));
    return is_card ? recognise_bare(json) : (Format){.layout = LAYOUT_UNKNOWN};
}

/* "Ascender's Bane" becomes "ascenders_bane". */
static void add_slug(Buffer *id, const char *name) {
    bool gap = false;
    for (; *name && id->length < MAX_ID_BYTES - 16; name++) {
        char c = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (unsigned char)c >= 0x80) {
            if (gap && id->length)
                buffer_add(id, "_");
            buffer_add_bytes(id, &c, 1);
            gap = false;
        } else {
            gap |= c != '\'';
        }
    }
    if (id->length) {
        drop_partial_character(id->data);
        id->length = strlen(id->data);
    }
}

static bool give_id(cJSON *card, size_t position, Names *used) {
    const cJSON *given = json_get_loosely(card, "id");
    if (given && !cJSON_IsNull(given))
        return same(given->string, "id") || json_put(card, "id", cJSON_Duplicate(given, true));
    const char *name = cJSON_GetStringValue(json_get_loosely(card, "name"));
    Buffer id = {0};
    add_slug(&id, name ? name : "");
    if (!id.length)
        buffer_format(&id, "%zu", position);
    size_t length = id.length;
    const int64_t *last = names_find(used, 0, buffer_text(&id));
    int64_t number = last ? *last : 0;
    while (!id.failed && names_find(used, 0, id.data)) {
        buffer_truncate(&id, length);
        buffer_format(&id, "_%lld", (long long)++number);
    }
    bool done = !id.failed && names_put(used, 0, id.data, 1) &&
                json_set(card, "id", cJSON_CreateString(id.data));
    buffer_truncate(&id, length);
    done = done && (!last || names_put(used, 0, id.data, number));
    buffer_free(&id);
    return done;
}

bool give_ids(cJSON *cards) {
    Names used = {0};
    bool done = true;
    if (cJSON_IsArray(cards)) {
        JSON_EACH (card, cards)
            done =
                done && (!json_text(card, "id") || names_put(&used, 0, json_text(card, "id"), 1));
        size_t position = 0;
        JSON_EACH (card, cards) {
            position++;
            done = done && (!cJSON_IsObject(card) || give_id(card, position, &used));
        }
    } else {
        done = give_id(cards, 1, &used);
    }
    names_free(&used);
    return done;
}
