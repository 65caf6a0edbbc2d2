/* Effects, values and conditions into ops. Each operation's shape says which operand an argument
 * fills, so there is no code here for any one of them beyond its defaults. */
#include "base/words.h"
#include "build/builder.h"

#include <string.h>

void add_pair(Builder *builder, Span *span, int32_t index, int32_t number) {
    Pair *pair = BUILDER_GROW(builder, builder->deck->pairs, 1);
    if (!pair)
        return;
    *pair = (Pair){index, number};
    if (span->count++ == 0)
        span->first = (int32_t)builder->deck->pairs.count - 1;
}

/* A row of new ops, or 0. They are filled in through their indices, since the array moves. */
static Code reserve_ops(Builder *builder, int count) {
    Program *program = &builder->deck->program;
    if (count == 0 || !BUILDER_GROW(builder, program->ops, (size_t)count))
        return 0;
    return (Code)program->ops.count - count;
}

static void put_op(Builder *builder, Code code, Op op, bool last) {
    op.last = last;
    if (code)
        builder->deck->program.ops.items[code] = op;
}

static Code compile_conditions(Builder *builder, const Scope *scope, const cJSON *list);

static int32_t compile_reference(Builder *builder, const Scope *scope, const Field *field,
                                 const cJSON *item) {
    if (field->refers == COLLECTION_OWN_MOVES)
        return find_move(builder->deck, scope->moves, cJSON_GetStringValue(item));
    if (item)
        return reach_from(builder, scope, field->refers, item->valuestring);
    return field->refers == COLLECTION_STATUSES ? scope->status : 0;
}

static void compile_operand(Builder *builder, const Scope *scope, const Field *field,
                            const cJSON *json, Op *op) {
    const cJSON *item = json_get(json, field->name);
    if (item)
        op->given |= (uint16_t)(1 << field->operand);
    if (field->type == FIELD_VALUE) {
        *(field->operand == OPERAND_AMOUNT ? &op->amount : &op->second) =
            compile_value(builder, scope, item, field->fallback);
        return;
    }
    int32_t *operand = &op->operands[field->operand - OPERAND_WHO];
    if (field->type == FIELD_EFFECT) {
        *operand = compile_effects(builder, scope, item);
    } else if (field->type == FIELD_CONDITION) {
        *operand = holds_many(field) ? compile_conditions(builder, scope, item)
                                     : compile_condition(builder, scope, item);
    } else if (field->type == FIELD_REFERENCE && holds_many(field)) {
        Span span = {0};
        JSON_EACH (each, item)
            add_pair(builder, &span, compile_reference(builder, scope, field, each), 0);
        op->body = span.first;
        op->other = span.count;
    } else if (field->type == FIELD_REFERENCE) {
        *operand = compile_reference(builder, scope, field, item);
    } else {
        *operand = field_number(field, json);
    }
}

/* `json` is NULL for a value that is written by its name alone. */
static Op compile_operation(Builder *builder, const Scope *scope, const Shape *shape,
                            const cJSON *json) {
    Op op = {.opcode = (uint8_t)opcode_of(shape), .source = json};
    builder->missing += has_stray_key(shape, json);
    EACH_FIELD (field, shape)
        if (field->operand)
            compile_operand(builder, scope, field, json, &op);
    if (shape->role != FIELD_EFFECT) {
        ValueHandler *shared = core_value(opcode_of(shape));
        op.handler.evaluate = shared ? shared : deck_value(opcode_of(shape));
    }
    return op;
}

static Op compile_test(Builder *builder, const Scope *scope, const cJSON *json) {
    return compile_operation(builder, scope,
                             find_operation(FIELD_CONDITION, json_text(json, "type")), json);
}

Code compile_condition(Builder *builder, const Scope *scope, const cJSON *condition) {
    Code code = reserve_ops(builder, condition != NULL);
    if (code)
        put_op(builder, code, compile_test(builder, scope, condition), true);
    return code;
}

static Code compile_conditions(Builder *builder, const Scope *scope, const cJSON *list) {
    Code first = reserve_ops(builder, cJSON_GetArraySize(list));
    Code code = first;
    JSON_EACH (condition, first ? list : NULL)
        put_op(builder, code++, compile_test(builder, scope, condition), !condition->next);
    return first;
}

Value compile_value(Builder *builder, const Scope *scope, const cJSON *value, int32_t fallback) {
    const char *name = cJSON_GetStringValue(value);
    if (!value || cJSON_IsNumber(value))
        return (Value){.constant = value ? value->valueint : fallback};
    if (name && name[0] == '{') {
        const cJSON *vars = json_get(scope->document, "vars");
        return (Value){.constant = variable_named(vars, name + 1, strlen(name) - 2)->valueint};
    }
    const Shape *shape = find_operation(FIELD_VALUE, name ? name : json_text(value, "type"));
    Code code = reserve_ops(builder, 1);
    put_op(builder, code, compile_operation(builder, scope, shape, name ? NULL : value), true);
    return (Value){.code = code};
}

static void choose_handler(Op *op) {
    EffectHandler *shared = core_effect((Opcode)op->opcode);
    op->handler.run = shared ? shared : deck_effect(op);
}

/* Each hit is a step of its own, so that triggers run between the hits. */
static Op repeated(Builder *builder, Op once) {
    Op repeat = {.opcode = OP_REPEAT, .amount = once.second, .body = reserve_ops(builder, 1)};
    put_op(builder, repeat.body, once, true);
    choose_handler(&repeat);
    return repeat;
}

static Op compile_effect(Builder *builder, const Scope *scope, const cJSON *json) {
    const Shape *shape = find_operation(FIELD_EFFECT, json_text(json, "type"));
    size_t missing = builder->missing;
    Op op = compile_operation(builder, scope, shape, json);
    if (shape_field(shape, "pick"))
        op.word = (int32_t)pick_of(shape, json);
    if (shape_field(shape, "plain") && !was_given(&op, OPERAND_FLAG))
        op.flag = scope->reacting;
    choose_handler(&op);
    if (op.opcode == OP_DAMAGE && (op.second.code || op.second.constant != 1))
        op = repeated(builder, op);
    op.condition = compile_condition(builder, scope, json_get(json, "condition"));
    op.chance = compile_value(builder, scope, json_get(json, "chance"), 100);
    if (op.opcode != OP_IF && (op.condition || json_get(json, "chance"))) {
        op.guarded = op.handler.run;
        op.handler.run = run_guarded;
    }
    /* The gap has been noted. If the rule set is used at all, it is without this one effect. */
    if (builder->missing != missing)
        op = (Op){.handler.run = run_nothing, .opcode = OPCODE_COUNT};
    builder->missing = missing;
    return op;
}

Code compile_effects(Builder *builder, const Scope *scope, const cJSON *effects) {
    Code first = reserve_ops(builder, cJSON_GetArraySize(effects));
    Code code = first;
    JSON_EACH (effect, first ? effects : NULL)
        put_op(builder, code++, compile_effect(builder, scope, effect), !effect->next);
    return first;
}
