/* Showdown's tables: species, the type chart and natures, and what all of them share. */
#include "import/showdown.h"

#include "base/words.h"

static void copy_as(bool *complete, cJSON *document, const char *key, const cJSON *item) {
    if (item)
        json_build(complete, document, key, cJSON_Duplicate(item, true));
}

static bool translate_species(const cJSON *source, cJSON *creature, const cJSON *table) {
    bool complete = true;
    char base_id[MAX_ID_BYTES + 1];
    showdown_id(json_text_or(source, "baseSpecies", ""), base_id);
    const cJSON *base = json_get(source, "baseStats") ? source : json_get(table, base_id);
    const cJSON *type = json_first(json_get(base, "types"));
    copy_as(&complete, creature, "primaryType", type);
    copy_as(&complete, creature, "secondaryType", type ? type->next : NULL);
    copy_as(&complete, creature, "baseStats", json_get(base, "baseStats"));
    copy_as(&complete, creature, "maxHP", json_get(base, "maxHP"));
    const cJSON *kg = json_get(json_get(source, "weightkg") ? source : base, "weightkg");
    if (cJSON_IsNumber(kg) && kg->valuedouble >= 0 && kg->valuedouble < 1e8)
        json_build_number(&complete, creature, "weight", (int32_t)(kg->valuedouble * 10 + 0.5));
    else
        copy_as(&complete, creature, "weight", kg);
    return complete;
}

static bool translate_type(Check *check, const cJSON *source, cJSON *type, const Place *place) {
    static const int percents[] = {100, 200, 50, 0};
    bool complete = true;
    if (!json_get(type, "name"))
        json_build_text(&complete, type, "name", source->string);
    char *name = cJSON_GetStringValue(json_get(type, "name"));
    if (name && *name >= 'a' && *name <= 'z')
        *name = (char)(*name - 'a' + 'A');
    cJSON *from = json_build(&complete, type, "damageFrom", cJSON_CreateObject());
    Place in_chart = place_of(place, "damageTaken");
    JSON_EACH (entry, json_get(source, "damageTaken")) {
        /* Keys in lower case are statuses and weathers, which the preset covers. */
        if (!entry->string || *entry->string < 'A' || *entry->string > 'Z')
            continue;
        Place at = place_of(&in_chart, entry->string);
        if (check_number(check, entry, &at, 0, 3) && entry->valueint)
            json_build_number(&complete, from, entry->string, percents[entry->valueint]);
    }
    return complete;
}

static bool is_modelled(const Shape *shape, const char *key) {
    EACH_FIELD (field, shape)
        if (words_match(field->name, key) || (field->alias && words_match(field->alias, key)))
            return true;
    return false;
}

/* Fields that mean the same here as there, and those that are translated without loss. */
static bool is_taken(const char *key) {
    static const char *const taken[] = {"id",        "name", "baseStats", "maxHP", "weightkg",
                                        "accuracy",  "pp",   "priority",  "type",  "category",
                                        "basePower", "plus", "minus"};
    for (size_t i = 0; i < COUNT_OF(taken); i++)
        if (same(taken[i], key))
            return true;
    return false;
}

static void keep_fields(bool *complete, const Shape *shape, const cJSON *source, cJSON *document) {
    JSON_EACH (member, source) {
        const char *key = member->string;
        if (is_taken(key))
            continue;
        Buffer renamed = {0};
        if (is_modelled(shape, key))
            buffer_format(&renamed, "showdown%c%s",
                          *key >= 'a' && *key <= 'z' ? *key - 'a' + 'A' : *key, key + 1);
        copy_as(complete, document, renamed.length ? renamed.data : key, member);
        *complete &= !renamed.failed;
        buffer_free(&renamed);
    }
}

static void choose_preset(Import *import, Target *target, const File *file) {
    cJSON *header = cJSON_Parse("{\"settings\": {\"preset\": \"" SHOWDOWN_PRESET "\"}}");
    import->outcome->no_memory |= !header;
    add_header(import, target, file, header, NULL);
    cJSON_Delete(header);
}

void import_showdown(Import *import, Target *target, const File *file, Collection collection,
                     const cJSON *table) {
    static const Place root = {0};
    choose_preset(import, target, file);
    bool moves = collection == COLLECTION_MOVES;
    cJSON *preset = moves ? load_preset(import, SHOWDOWN_PRESET) : NULL;
    cJSON *sentences = moves ? load_preset(import, "showdown-sentences") : NULL;
    Check check = start_check(import, target, file->path);
    check.mode = MODE_BATTLE;
    check.collection = collection;
    JSON_EACH (source, table) {
        Place at = place_of(&root, source->string);
        check.id = source->string;
        if (!cJSON_IsObject(source)) {
            check_error(&check, "wrong_type", &at, source, "is not an object, as the others are");
            continue;
        }
        check_repeated_keys(&check, source, &at);
        bool complete = true;
        cJSON *document = cJSON_CreateObject();
        json_build(&complete, document, "id", cJSON_CreateString(source->string));
        copy_as(&complete, document, "name", json_get(source, "name"));
        if (collection == COLLECTION_CARDS) {
            complete &= translate_species(source, document, table);
        } else if (collection == COLLECTION_TYPES) {
            complete &= translate_type(&check, source, document, &at);
        } else if (moves) {
            complete &= translate_move(source, document, preset, sentences);
        } else {
            copy_as(&complete, document, "plus", json_get(source, "plus"));
            copy_as(&complete, document, "minus", json_get(source, "minus"));
        }
        keep_fields(&complete, document_shape(MODE_BATTLE, collection), source, document);
        import->outcome->no_memory |= !complete;
        if (complete && db_ok(import->db))
            import_document(import, target, file, true, collection, document, &at);
        cJSON_Delete(document);
    }
    cJSON_Delete(preset);
    cJSON_Delete(sentences);
}
