/*
 * A shape's `text` is a template:
 *   {field}           its value, or its default
 *   {field?}          nothing, but the field must be written
 *   {field=word}      nothing, but the field must be this
 *   {field|one|many}  the word that agrees with its number
 *   {field, joint}    a list, with the text after the comma between its items
 *   {#field}          the cards that a pile effect picks, counted by this field
 *   {@word}           the word and the target, unless that goes without saying
 *   [a|b]             the first alternative whose fields are all there, or nothing
 */
#include "language/describe.h"

#include "base/words.h"
#include "language/deck_card.h"
#include "language/operations.h"

#include <stdio.h>

typedef struct Subject {
    const Describer *describer;
    const Shape *shape;
    const cJSON *json;
} Subject;

static void add_phrase(Buffer *text, const Describer *describer, const Shape *shape,
                       const cJSON *json);

static void capitalise(Buffer *text, size_t at) {
    if (at < text->length && text->data[at] >= 'a' && text->data[at] <= 'z')
        text->data[at] = (char)(text->data[at] - 'a' + 'A');
}

static void add_reference(Buffer *text, const Describer *describer, Collection collection,
                          const char *id) {
    char base[MAX_ID_BYTES + 1];
    bool upgraded = collection == COLLECTION_CARDS && split_upgrade(id, base);
    const char *name = describer->name_of ? describer->name_of(describer->context, collection,
                                                               upgraded ? base : id)
                                          : NULL;
    if (name) {
        buffer_format(text, "%s%s", name, upgraded ? "+" : "");
        return;
    }
    size_t start = text->length;
    buffer_add(text, id);
    capitalise(text, start);
    for (size_t i = start; i < text->length; i++) {
        if (text->data[i] == '_') {
            text->data[i] = ' ';
            capitalise(text, i + 1);
        }
    }
}

static const cJSON *variable_named(const Describer *describer, const char *name, size_t length) {
    JSON_EACH (variable, describer->vars)
        if (strncmp(variable->string, name, length) == 0 && variable->string[length] == '\0')
            return variable;
    return NULL;
}

/* A value's number where it has a fixed one. */
static bool fixed_number(const Subject *subject, const Field *field, int32_t *number) {
    const cJSON *item = json_get(subject->json, field->name);
    const Describer *describer = subject->describer;
    if (same(field->name, "amount") && describer->amount_now &&
        describer->amount_now(describer->context, subject->json, number))
        return true;
    if (cJSON_IsString(item) && item->valuestring[0] == '{') {
        item = variable_named(describer, item->valuestring + 1, strlen(item->valuestring) - 2);
        if (!item)
            return false;
    }
    *number = item ? item->valueint : field->fallback;
    return !item || cJSON_IsNumber(item);
}

static void add_item(Buffer *text, const Subject *subject, const Field *field, const cJSON *item) {
    const char *word = cJSON_GetStringValue(item);
    const Shape *shape =
        holds_objects(field) ? shape_within(field, word ? word : json_text(item, "type")) : NULL;
    if (shape)
        add_phrase(text, subject->describer, shape, word ? NULL : item);
    else if (field->type == FIELD_REFERENCE)
        add_reference(text, subject->describer, field->refers, word);
    else if (word)
        buffer_add(text, word);
}

static bool add_field(Buffer *text, const Subject *subject, const Field *field, const char *joint) {
    const cJSON *item = json_get(subject->json, field->name);
    int32_t number;
    if (field->type == FIELD_WORD) {
        const Vocabulary *words = field->words;
        buffer_add(text, (words->phrases ? words->phrases
                                         : words->words)[field_number(field, subject->json)]);
    } else if (!item && !field->fallback) {
        return false;
    } else if ((field->type == FIELD_VALUE || field->type == FIELD_INT) &&
               fixed_number(subject, field, &number)) {
        buffer_format(text, "%d", number);
    } else if (field->flags & IS_LIST) {
        JSON_EACH (each, item) {
            add_item(text, subject, field, each);
            if (each->next)
                buffer_add(text, joint);
        }
        if (!json_first(item))
            buffer_add(text, field->type == FIELD_EFFECT ? "do nothing" : "nothing");
    } else {
        add_item(text, subject, field, item);
    }
    return true;
}

static bool is_one(const Subject *subject, const Field *field) {
    int32_t number;
    return fixed_number(subject, field, &number) && number == 1;
}

static void add_picked_cards(Buffer *text, const Subject *subject, const Field *count) {
    Pick pick = pick_of(subject->shape, subject->json);
    bool drawing = opcode_of(subject->shape) == OP_DRAW;
    if (pick == PICK_ALL) {
        buffer_add(text, "all cards");
    } else {
        buffer_add(text, json_flag(subject->json, "upTo") ? "up to " : "");
        buffer_add(text, pick == PICK_TOP && !drawing ? "the top " : "");
        add_field(text, subject, count, "");
        buffer_add(text, pick == PICK_RANDOM ? " random" : "");
        buffer_add(text, pick == PICK_CHOSEN && drawing ? " chosen" : "");
        buffer_add(text, is_one(subject, count) ? " card" : " cards");
    }
    if (json_get(subject->json, "where")) {
        buffer_add(text, " (where ");
        add_field(text, subject, shape_field(subject->shape, "where"), "");
        buffer_add(text, ")");
    }
}

static void add_target(Buffer *text, const Subject *subject, const char *preposition) {
    int32_t who = shape_number(subject->shape, subject->json, "target");
    Aim aim = subject->describer->aim;
    if (who == SELECT_SELF)
        return;
    if (who == SELECT_TARGET || who == SELECT_ENEMY) {
        if (aim == AIM_ENEMY || aim == AIM_NONE)
            return;
        who = aim == AIM_SELF          ? SELECT_SELF
              : aim == AIM_ALL_ENEMIES ? SELECT_ALL_ENEMIES
                                       : SELECT_RANDOM_ENEMY;
    }
    buffer_format(text, " %s %s", preposition, SELECTORS.phrases[who]);
}

static bool field_is(const Subject *subject, const Field *field, const char *word) {
    const cJSON *item = json_get(subject->json, field->name);
    if (field->type == FIELD_BOOL)
        return item && cJSON_IsTrue(item) == same(word, "true");
    return same(field->words->words[field_number(field, subject->json)], word);
}

/* `slot` is what stood between the braces. False if its field is not there. */
static bool add_slot(Buffer *text, const Subject *subject, char *slot) {
    if (slot[0] == '@') {
        add_target(text, subject, slot + 1);
        return true;
    }
    char *rest = slot + strcspn(slot, "?=|,");
    char mark = *rest;
    *rest++ = '\0';
    const Field *field = shape_field(subject->shape, slot + (slot[0] == '#'));
    if (slot[0] == '#') {
        add_picked_cards(text, subject, field);
    } else if (mark == '?') {
        return json_get(subject->json, field->name) != NULL;
    } else if (mark == '=') {
        return field_is(subject, field, rest);
    } else if (mark == '|') {
        char *many = strchr(rest, '|');
        *many++ = '\0';
        buffer_add(text, is_one(subject, field) ? rest : many);
    } else {
        const char *joint = field->type == FIELD_EFFECT ? " and " : ", ";
        return add_field(text, subject, field, mark == ',' ? rest : joint);
    }
    return true;
}

/* Adds up to the template's end, or to the end of one alternative. */
static const char *add_template(Buffer *text, const Subject *subject, const char *template,
                                bool *complete) {
    while (*template && *template != '|' && *template != ']') {
        if (*template == '{') {
            char slot[48];
            size_t length = strcspn(++template, "}");
            (void)snprintf(slot, sizeof slot, "%.*s", (int)length, template);
            *complete = *complete && add_slot(text, subject, slot);
            template += length + 1;
        } else if (*template == '[') {
            bool chosen = false;
            do {
                size_t start = text->length;
                bool fits = *complete && !chosen;
                template = add_template(text, subject, template + 1, &fits);
                if (!fits)
                    buffer_truncate(text, start);
                chosen |= fits;
            } while (*template == '|');
            template ++;
        } else {
            buffer_add_bytes(text, template ++, 1);
        }
    }
    return template;
}

static void add_phrase(Buffer *text, const Describer *describer, const Shape *shape,
                       const cJSON *json) {
    Describer inner = *describer;
    Subject subject = {&inner, shape, json};
    bool complete = true;
    if (shape->role == FIELD_EFFECT) {
        if (!describer->unguarded)
            add_template(text, &subject, "[if {condition}, ][with a {chance}% chance, ]",
                         &complete);
        if (opcode_of(shape) == OP_FOR_EACH_ENEMY)
            inner.aim = AIM_ENEMY;
    }
    add_template(text, &subject, shape->text, &complete);
}

void describe_sentence(Buffer *text, const Describer *describer, const Shape *shape,
                       const cJSON *json) {
    size_t start = text->length;
    add_phrase(text, describer, shape, json);
    capitalise(text, start);
    buffer_add(text, ".");
}

static void add_keyword(Buffer *text, const cJSON *record, Keyword keyword) {
    bool has =
        json_has_word(json_get(record, "keywords"), KEYWORDS.words[keyword]) ||
        (keyword == KEYWORD_UNPLAYABLE && json_get(record, "type") && card_is_unplayable(record));
    size_t start = text->length;
    if (has)
        buffer_format(text, "%s. ", KEYWORDS.words[keyword]);
    capitalise(text, start);
}

static void add_sentences(Buffer *text, const Describer *describer, const cJSON *list,
                          const Shape *shape) {
    JSON_EACH (item, list) {
        describe_sentence(text, describer,
                          shape ? shape : find_operation(FIELD_EFFECT, json_text(item, "type")),
                          item);
        buffer_add(text, " ");
    }
}

void describe_rules(Buffer *text, const Describer *describer, const cJSON *record) {
    size_t start = text->length;
    for (Keyword keyword = KEYWORD_UNPLAYABLE; keyword > KEYWORD_EXHAUST; keyword--)
        add_keyword(text, record, keyword);
    const cJSON *requirement = json_get(record, "requires");
    if (requirement) {
        buffer_add(text, "Playable only if ");
        add_phrase(text, describer, find_operation(FIELD_CONDITION, json_text(requirement, "type")),
                   requirement);
        buffer_add(text, ". ");
    }
    add_sentences(text, describer, json_get(record, "effects"), NULL);
    Describer lasting = *describer;
    lasting.aim = describer->aim == AIM_ALL_ENEMIES ? AIM_ALL_ENEMIES : AIM_ENEMY;
    add_sentences(text, &lasting, json_get(record, "triggers"), &TRIGGER_SHAPE);
    add_sentences(text, &lasting, json_get(record, "rules"), &RULE_SHAPE);
    add_keyword(text, record, KEYWORD_EXHAUST);
    if (text->length > start)
        buffer_truncate(text, text->length - 1);
}

/* The first effect whose amount is this variable, so that the text can show its live number. */
static const cJSON *effect_using(const cJSON *effects, const char *placeholder, size_t length) {
    JSON_EACH (effect, effects) {
        const char *amount = json_text_or(effect, "amount", "");
        if (strlen(amount) == length && strncmp(amount, placeholder, length) == 0)
            return effect;
        const cJSON *inner = effect_using(json_get(effect, "effects"), placeholder, length);
        inner = inner ? inner : effect_using(json_get(effect, "else"), placeholder, length);
        if (inner)
            return inner;
    }
    return NULL;
}

void describe_card(Buffer *text, Describer describer, const cJSON *card) {
    describer.vars = json_get(card, "vars");
    describer.aim = card_aim(card);
    const char *written = translated(card, "description", describer.language);
    if (!written || !*written) {
        describe_rules(text, &describer, card);
        return;
    }
    while (*written) {
        size_t length = 1 + strcspn(written + 1, "{}");
        const cJSON *variable = written[0] == '{' && written[length] == '}'
                                    ? variable_named(&describer, written + 1, length - 1)
                                    : NULL;
        if (variable) {
            const cJSON *effect = effect_using(json_get(card, "effects"), written, ++length);
            int32_t number;
            if (!effect || !describer.amount_now ||
                !describer.amount_now(describer.context, effect, &number))
                number = variable->valueint;
            buffer_format(text, "%d", number);
        } else {
            buffer_add_bytes(text, written, length);
        }
        written += length;
    }
}

const char *translated(const cJSON *record, const char *key, const char *language) {
    const cJSON *all = json_get(record, "translations");
    const char *text = language ? json_text(json_get_loosely(all, language), key) : NULL;
    if (!text && language) {
        /* "pt-BR" falls back on "pt". */
        char general[16];
        (void)snprintf(general, sizeof general, "%.*s", (int)strcspn(language, "-_"), language);
        text = json_text(json_get_loosely(all, general), key);
    }
    return text ? text : json_text(record, key);
}

const char *display_name(const cJSON *record, const char *language) {
    const char *name = translated(record, "name", language);
    return name ? name : json_text_or(record, "id", "");
}
