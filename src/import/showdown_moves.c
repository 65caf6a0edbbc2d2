/* A record of Showdown's moves.json as a native move. The file drops Showdown's code, so a move is
 * supported only if every key, value and sentence in it is accounted for. */
#include "base/words.h"
#include "import/showdown.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { MAX_QUOTED_BYTES = 400, ALWAYS_CRITICAL = 4 };

typedef struct Translation {
    const cJSON *source;
    cJSON *move, *effects;
    const char *aim;
    bool changes_stats;
    Buffer reason; /* the first one found */
    bool complete;
} Translation;

static bool is_among(const char *word, const char *const *words) {
    for (; *words; words++)
        if (same(word, *words))
            return true;
    return false;
}

static void refuse_value(Translation *t, const cJSON *item) {
    if (t->reason.length)
        return;
    buffer_format(&t->reason, "\"%s\": ", item->string ? item->string : "secondaries");
    json_add_excerpt(&t->reason, item);
    buffer_add(&t->reason, " is not translated");
}

static void refuse(Translation *t, const char *reason) {
    if (!t->reason.length)
        buffer_add(&t->reason, reason);
}

/* Showdown writes null or false for "none". */
static const cJSON *given(const cJSON *object, const char *key) {
    const cJSON *item = json_get(object, key);
    return cJSON_IsNull(item) || cJSON_IsFalse(item) ? NULL : item;
}

static void allow_keys(Translation *t, const cJSON *object, const char *const *keys) {
    if (object && !cJSON_IsObject(object))
        refuse_value(t, object);
    else
        JSON_EACH (member, object)
            if (!is_among(member->string, keys) && !cJSON_IsNull(member))
                refuse_value(t, member);
}

static void copy_as(Translation *t, cJSON *into, const char *key, const cJSON *item) {
    if (item)
        json_build(&t->complete, into, key, cJSON_Duplicate(item, true));
}

static cJSON *add_effect(Translation *t, cJSON *list, const char *type, const char *target) {
    cJSON *effect = json_build(&t->complete, list, NULL, cJSON_CreateObject());
    json_build_text(&t->complete, effect, "type", type);
    json_build_text(&t->complete, effect, "target", target);
    return effect;
}

/* From [numerator, denominator]. */
static int32_t percent_of(Translation *t, const cJSON *fraction) {
    int32_t top = 0;
    int32_t bottom = 0;
    if (cJSON_IsArray(fraction) && cJSON_GetArraySize(fraction) == 2 &&
        json_whole(fraction->child, &top) == WHOLE_OK &&
        json_whole(fraction->child->next, &bottom) == WHOLE_OK && top > 0 && top <= bottom &&
        (int64_t)top * 100 % bottom == 0)
        return (int32_t)((int64_t)top * 100 / bottom);
    refuse_value(t, fraction);
    return 0;
}

static void add_damage(Translation *t) {
    const cJSON *fixed = given(t->source, "damage");
    const cJSON *recoil = given(t->source, "recoil");
    const cJSON *share = recoil ? recoil : given(t->source, "drain");
    const cJSON *whose = given(t->source, "overrideOffensivePokemon");
    cJSON *effect = add_effect(t, t->effects, "damage", "opponent");
    if (share && (fixed || (recoil && given(t->source, "drain"))))
        refuse_value(t, share);
    if (cJSON_IsNumber(fixed) || same(cJSON_GetStringValue(fixed), "level")) {
        json_build_text(&t->complete, effect, "formula", "fixed");
        copy_as(t, effect, "amount", fixed);
    } else if (fixed) {
        refuse_value(t, fixed);
    } else if (share) {
        json_build_text(&t->complete, effect, "formula", share->string);
        json_build_number(&t->complete, effect, "percent", percent_of(t, share));
    }
    copy_as(t, effect, "attackStat", given(t->source, "overrideOffensiveStat"));
    copy_as(t, effect, "defenseStat", given(t->source, "overrideDefensiveStat"));
    if (same(cJSON_GetStringValue(whose), "target"))
        json_build(&t->complete, effect, "foeAttacks", cJSON_CreateTrue());
    else if (whose)
        refuse_value(t, whose);
}

static cJSON *add_boosts(Translation *t, cJSON *list, const cJSON *owner, const char *target) {
    const cJSON *boosts = given(owner, "boosts");
    if (!boosts)
        return NULL;
    allow_keys(t, boosts, WORDS("atk", "def", "spa", "spd", "spe", "accuracy", "evasion"));
    if (!cJSON_IsObject(boosts))
        return NULL;
    t->changes_stats = true;
    cJSON *effect = add_effect(t, list, "modifyStats", target);
    copy_as(t, effect, "stats", boosts);
    return effect;
}

static void add_status(Translation *t, cJSON *list, const cJSON *status, const char *const *known) {
    if (is_among(cJSON_GetStringValue(status), known))
        copy_as(t, add_effect(t, list, "apply_status", t->aim), "status", status);
    else if (status)
        refuse_value(t, status);
}

/* What a move and each of its secondaries may do to the target. */
static void add_ailments(Translation *t, cJSON *list, const cJSON *owner) {
    add_boosts(t, list, owner, t->aim);
    add_status(t, list, given(owner, "status"), WORDS("brn", "par", "psn", "tox", "slp", "frz"));
    add_status(t, list, given(owner, "volatileStatus"), WORDS("confusion", "flinch"));
}

static void add_own_boosts(Translation *t, const cJSON *own) {
    /* The flag `recharge` says the same. */
    bool recharges = same(json_text(own, "volatileStatus"), "mustrecharge") &&
                     given(json_get(t->source, "flags"), "recharge");
    allow_keys(t, own, recharges ? WORDS("volatileStatus") : WORDS("boosts", "chance"));
    cJSON *effect = add_boosts(t, t->effects, own, "self");
    if (effect) {
        json_build_text(&t->complete, effect, "condition", "afterHit");
        copy_as(t, effect, "chance", given(own, "chance"));
    } else if (own && !recharges) {
        refuse_value(t, own);
    }
}

static void add_secondary(Translation *t, const cJSON *secondary) {
    allow_keys(t, secondary, WORDS("chance", "boosts", "status", "volatileStatus", "self"));
    const cJSON *own = given(secondary, "self");
    allow_keys(t, own, WORDS("boosts"));
    cJSON *parts = cJSON_CreateArray();
    t->complete &= parts != NULL;
    add_ailments(t, parts, secondary);
    add_boosts(t, parts, own, "self");
    cJSON *effect = NULL;
    if (cJSON_GetArraySize(parts) == 1) {
        effect = json_build(&t->complete, t->effects, NULL, cJSON_DetachItemFromArray(parts, 0));
    } else if (json_first(parts) && given(secondary, "chance")) {
        effect = add_effect(t, t->effects, "if", NULL);
        copy_as(t, effect, "effects", parts);
    } else if (json_first(secondary)) {
        refuse_value(t, secondary); /* a chance of something that only code says */
    }
    if (effect)
        copy_as(t, effect, "chance", given(secondary, "chance"));
    cJSON_Delete(parts);
}

static void add_weather(Translation *t, const cJSON *weather) {
    char id[MAX_ID_BYTES + 1];
    showdown_id(cJSON_IsString(weather) ? weather->valuestring : "", id);
    if (is_among(id, WORDS("raindance", "sunnyday", "sandstorm", "snowscape")))
        json_build_text(&t->complete, add_effect(t, t->effects, "fieldEffect", NULL), "status", id);
    else if (weather)
        refuse_value(t, weather);
}

static void add_effects(Translation *t) {
    const cJSON *source = t->source;
    t->effects = json_build(&t->complete, t->move, "effects", cJSON_CreateArray());
    if (!same(json_text(source, "category"), "Status"))
        add_damage(t);
    add_ailments(t, t->effects, source);
    add_own_boosts(t, given(source, "self"));
    if (given(source, "secondaries"))
        JSON_EACH (secondary, given(source, "secondaries"))
            add_secondary(t, secondary);
    else
        add_secondary(t, given(source, "secondary"));
    add_own_boosts(t, given(source, "selfBoost"));
    if (given(source, "heal")) {
        cJSON *effect = add_effect(t, t->effects, "heal", t->aim);
        json_build_text(&t->complete, effect, "formula", "percentage");
        json_build_number(&t->complete, effect, "amount", percent_of(t, given(source, "heal")));
    }
    add_weather(t, given(source, "weather"));
    if (given(source, "thawsTarget"))
        json_build_text(&t->complete, add_effect(t, t->effects, "remove_status", "opponent"),
                        "status", "frz");
}

static void add_flags(Translation *t) {
    static const char *const modelled[][2] = {
        {"contact", "contact"},     {"bite", "bite"},         {"punch", "punch"},
        {"sound", "sound"},         {"snatch", "snatchable"}, {"reflectable", "reflectable"},
        {"protect", "protectable"}, {"charge", "charging"},   {"recharge", "recharge"}};
    const cJSON *source = json_get(t->source, "flags");
    /* These need nothing of the move itself: they are for other rules to test. */
    allow_keys(t, source,
               WORDS("contact", "bite", "punch", "sound", "snatch", "reflectable", "protect",
                     "recharge", "allyanim", "bullet", "bypasssub", "cantusetwice", "dance",
                     "defrost", "distance", "failcopycat", "failencore", "failinstruct",
                     "failmefirst", "failmimic", "gravity", "heal", "metronome", "minimize",
                     "mirror", "mustpressure", "noassist", "nonsky", "noparentalbond", "nosketch",
                     "nosleeptalk", "powder", "pulse", "slicing", "wind"));
    cJSON *flags = json_build(&t->complete, t->move, "flags", cJSON_CreateArray());
    cJSON *tags = json_build(&t->complete, t->move, "tags", cJSON_CreateArray());
    JSON_EACH (flag, source) {
        const char *word = NULL;
        for (size_t i = 0; i < COUNT_OF(modelled); i++)
            word = same(flag->string, modelled[i][0]) ? modelled[i][1] : word;
        if (flag->valueint || cJSON_IsTrue(flag))
            json_build_text(&t->complete, word ? flags : tags, NULL, word ? word : flag->string);
    }
    if (!json_has_word(flags, "protectable"))
        json_build_text(&t->complete, flags, NULL, "bypassProtect");
}

static void add_aim(Translation *t) {
    const char *target = json_text(t->source, "target");
    bool foe =
        is_among(target, WORDS("normal", "any", "adjacentFoe", "allAdjacent", "allAdjacentFoes"));
    bool self = is_among(target, WORDS("self", "allies", "adjacentAllyOrSelf")) ||
                (same(target, "all") && given(t->source, "weather"));
    if (!target)
        refuse(t, "it has no \"target\"");
    else if (!foe && !self)
        refuse_value(t, json_get(t->source, "target"));
    foe |= is_among(target, WORDS("randomNormal", "scripted", "foeSide"));
    t->aim = foe ? "opponent" : "self";
    json_build_text(&t->complete, t->move, "aimsAt", t->aim);
}

static void add_numbers(Translation *t) {
    static const char *const copied[][2] = {
        {"shortDesc", "description"}, {"type", "type"},     {"category", "category"},
        {"basePower", "power"},       {"pp", "pp"},         {"accuracy", "accuracy"},
        {"priority", "priority"},     {"multihit", "hits"}, {"noPPBoosts", "fixedPP"}};
    for (size_t i = 0; i < COUNT_OF(copied); i++)
        copy_as(t, t->move, copied[i][1], given(t->source, copied[i][0]));
    if (given(t->source, "willCrit"))
        json_build_number(&t->complete, t->move, "critLevel", ALWAYS_CRITICAL);
    else if (cJSON_IsFalse(json_get(t->source, "willCrit")))
        json_build_number(&t->complete, t->move, "critLevel", 0);
    else
        copy_as(t, t->move, "critLevel", given(t->source, "critRatio"));
    if (cJSON_IsFalse(json_get(t->source, "ignoreImmunity")))
        json_build(&t->complete, t->move, "checksImmunity", cJSON_CreateTrue());
    else if (given(t->source, "ignoreImmunity"))
        refuse_value(t, given(t->source, "ignoreImmunity"));
}

static void read_text(Translation *t, const char *key, const cJSON *known) {
    size_t length;
    const char *sentence =
        unknown_sentence(json_text_or(t->source, key, ""), known, &length, &t->complete);
    if (!sentence || t->reason.length)
        return;
    bool cut = length > MAX_QUOTED_BYTES;
    while (cut && (length > MAX_QUOTED_BYTES || (sentence[length] & 0xC0) == 0x80))
        length--;
    buffer_format(&t->reason, "its record does not show \"%.*s%s\"", (int)length, sentence,
                  cut ? "..." : "");
}

/* A familiar sentence may still describe code, where the record lacks the fields for it. */
static void compare_with_text(Translation *t) {
    const char *text = json_text_or(t->source, "desc", "");
    if (!*text)
        refuse(t, "it has no \"desc\" to show that its record is all that it does");
    if (!json_first(t->effects) || (strstr(text, " stage") && !t->changes_stats))
        refuse(t, "its record lacks the effect that its \"desc\" describes");
    if (!same(json_text(t->source, "category"), "Status") && !json_int(t->source, "basePower", 0) &&
        !given(t->source, "damage"))
        refuse(t, "its \"basePower\" is worked out by code");
}

/* True if the preset has written the move out, for this very description. */
static bool apply_data(Translation *t, const cJSON *preset) {
    JSON_EACH (entry, json_get(json_get(preset, "showdown"), "moves")) {
        if (!same(json_text(entry, "id"), t->source->string))
            continue;
        char digits[FINGERPRINT_BYTES];
        fingerprint_text(json_text_or(t->source, "desc", ""), digits);
        if (strcasecmp(digits, json_text_or(entry, "fingerprint", "")) != 0) {
            buffer_truncate(&t->reason, 0);
            refuse(t, "its \"desc\" has changed since its rules were written");
            return false;
        }
        JSON_EACH (field, entry)
            if (!same(field->string, "fingerprint"))
                t->complete &=
                    json_set(t->move, field->string, cJSON_Duplicate(field, true)) != NULL;
        return true;
    }
    return false;
}

bool translate_move(const cJSON *source, cJSON *move, const cJSON *preset, const cJSON *sentences) {
    Translation t = {.source = source, .move = move, .complete = true};
    allow_keys(&t, source,
               WORDS("num", "name", "desc", "shortDesc", "contestType", "isNonstandard", "zMove",
                     "maxMove", "type", "category", "basePower", "pp", "accuracy", "priority",
                     "multihit", "noPPBoosts", "willCrit", "critRatio", "ignoreImmunity", "target",
                     "flags", "damage", "recoil", "drain", "overrideOffensiveStat",
                     "overrideDefensiveStat", "overrideOffensivePokemon", "boosts", "status",
                     "volatileStatus", "self", "secondary", "secondaries", "selfBoost", "heal",
                     "weather", "thawsTarget"));
    add_numbers(&t);
    add_aim(&t);
    add_flags(&t);
    add_effects(&t);
    read_text(&t, "desc", json_get(sentences, "fingerprints"));
    read_text(&t, "shortDesc", json_get(sentences, "fingerprints"));
    compare_with_text(&t);
    if (!apply_data(&t, preset))
        json_build_text(&t.complete, move, "unsupported", buffer_text(&t.reason));
    t.complete &= !t.reason.failed;
    buffer_free(&t.reason);
    return t.complete;
}
