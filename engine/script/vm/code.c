// Compiled code: what identifies a definition, and what can be read from its instructions.
#include "script/vm/vm.h"

#include <ctype.h>

size_t code_file(lua_State *L, const Proto *code) {
    const char *source = getstr(code->source);
    const Core *core = core_of(L);
    for (size_t i = 0; i < core->files.count && *source == '@'; i++)
        if (core->files.items[i].label && string_equal(core->files.items[i].label, source + 1))
            return i;
    return NOT_FOUND;
}

// Describing definitions. They come in the order of the text.

typedef struct {
    const char *text;
    int line;
} Cursor;

// The words on its line from the last definition's parameters to its own, without their spaces.
static Hash label_at(Cursor *cursor, int line) {
    enum { LONGEST = 2000 };
    for (const char *end; cursor->line < line && (end = strchr(cursor->text, '\n')); cursor->line++)
        cursor->text = end + 1;
    Hash label = HASH_START;
    bool named = false;
    for (int read = 0; line > 0 && *cursor->text && *cursor->text != '\n' && read < LONGEST;
         read++) {
        named |= string_starts_with(cursor->text, "function");
        if (named && *cursor->text == '(')
            break;
        if (!isspace((uint8_t)*cursor->text))
            label = hash_integer(label, (uint8_t)*cursor->text);
        cursor->text++;
    }
    return label;
}

static Hash constant_hash(Hash hash, const TValue *constant) {
    if (ttisstring(constant))
        return hash_bytes(hash, getstr(tsvalue(constant)), tsslen(tsvalue(constant)));
    if (ttisfloat(constant))
        return hash_number(hash, fltvalue(constant));
    return hash_integer(hash + rawtt(constant),
                        ttisinteger(constant) ? (uint64_t)ivalue(constant) : 0);
}

static void describe(Proto *code, Cursor *cursor) {
    code->label = label_at(cursor, code->linedefined);
    Hash body = code->numparams;
    for (int pc = 0; pc < code->sizecode; pc++)
        body = hash_integer(body, code->code[pc]);
    for (int i = 0; i < code->sizek; i++)
        body = constant_hash(body, &code->k[i]);
    for (int i = 0; i < code->sizep; i++) {
        describe(code->p[i], cursor);
        body = hash_integer(body, code->p[i]->body);
    }
    code->body = body;
}

Proto *code_describe(lua_State *L, int function, const char *text) {
    Proto *code = getproto(value_at(L, function));
    describe(code, &(Cursor){text, 1});
    return code;
}

void code_push(lua_State *L, Proto *code) {
    LClosure *function = luaF_newLclosure(L, 1);
    function->p = code;
    TValue value = value_of_object(function);
    value_push(L, &value);
    luaF_initupvals(L, function);
    setobj(L, function->upvals[0]->v.p, luaH_getint(hvalue(&G(L)->l_registry), LUA_RIDX_GLOBALS));
}

// A file's variables.

// The line on which a register was last set before `pc`, which for a table is its first.
static int line_of_value(const Proto *code, int pc, int slot) {
    for (int at = pc - 1; at >= 0; at--) {
        Instruction instruction = code->code[at];
        if (testAMode(GET_OPCODE(instruction)) && GETARG_A(instruction) == slot)
            return luaG_getfuncline(code, at);
    }
    return luaG_getfuncline(code, pc);
}

static void add_variable(lua_State *L, FileVariable variable) {
    Core *core = core_of(L);
    for (size_t i = core->variables.count;
         i > 0 && core->variables.items[i - 1].file == variable.file; i--)
        variable.ordinal += core->variables.items[i - 1].name == variable.name;
    vm_anchor(L, variable.cell);
    *API_PUSH(L, &core->variables) = variable;
}

// Its locals outlive it, as if a function had captured each of them.
void luai_file_ends(lua_State *L) {
    const LClosure *function = ci_func(L->ci);
    const Proto *code = function->p;
    size_t file = script_of(L)->loading ? code_file(L, code) : NOT_FOUND;
    if (file == NOT_FOUND)
        return;
    StkId top = L->top.p, base = L->ci->func.p + 1;
    L->top.p = top > L->ci->top.p ? top : L->ci->top.p; // in case the collector runs
    add_variable(L, (FileVariable){code->upvalues[0].name, function->upvals[0], file, 1, -1, 0});
    int pc = pcRel(L->ci->u.l.savedpc, code), slot = 0;
    for (int i = 0; i < code->sizelocvars; i++) {
        const LocVar *local = &code->locvars[i];
        if (local->startpc > pc || pc >= local->endpc)
            continue;
        int line = line_of_value(code, local->startpc, slot);
        add_variable(
            L, (FileVariable){local->varname, luaF_findupval(L, base + slot), file, line, slot, 0});
        slot++;
    }
    luaF_closeupval(L, base);
    L->top.p = top;
}

// Instructions.

static int key_operand(Instruction instruction) {
    OpCode op = GET_OPCODE(instruction);
    if (op == OP_SETTABUP || op == OP_SETFIELD)
        return GETARG_B(instruction);
    bool reads =
        op == OP_GETTABUP || op == OP_GETFIELD || (op == OP_SELF && TESTARG_k(instruction));
    return reads ? GETARG_C(instruction) : -1;
}

static int value_operand(Instruction instruction) {
    OpCode op = GET_OPCODE(instruction);
    if (op == OP_LOADK)
        return GETARG_Bx(instruction);
    return op >= OP_SETTABUP && op <= OP_SETFIELD && TESTARG_k(instruction) ? GETARG_C(instruction)
                                                                            : -1;
}

int code_constant(const Proto *code, int pc, WordUse use) {
    Instruction instruction = code->code[pc];
    int constant = use == WORD_AS_KEY                  ? key_operand(instruction)
                   : use == WORD_AS_VALUE              ? value_operand(instruction)
                   : GET_OPCODE(instruction) == OP_EQK ? GETARG_B(instruction)
                                                       : -1;
    return constant >= 0 && ttisshrstring(&code->k[constant]) ? constant : -1;
}

static int line_of_name(const Proto *code, const TString *name) {
    for (int pc = 0; pc < code->sizecode; pc++)
        if (GET_OPCODE(code->code[pc]) == OP_SETTABUP &&
            tsvalue(&code->k[GETARG_B(code->code[pc])]) == name)
            return line_of_value(code, pc, GETARG_C(code->code[pc]));
    for (int i = 0; i < code->sizelocvars; i++)
        if (code->locvars[i].varname == name)
            return luaG_getfuncline(code, code->locvars[i].startpc - 1);
    int line = 0;
    for (int i = 0; i < code->sizep && line == 0; i++)
        line = line_of_name(code->p[i], name);
    return line;
}

Place code_find_name(lua_State *L, const TString *name) {
    const Core *core = core_of(L);
    for (size_t file = 0; file < core->files.count; file++) {
        int line =
            core->files.items[file].code ? line_of_name(core->files.items[file].code, name) : 0;
        if (line > 0)
            return (Place){file, line};
    }
    return (Place){0, 0};
}

// As in `type(x)`, even where `type` is a local copy.
static bool is_type_call(lua_State *L, const CallInfo *call, Instruction next, int argument) {
    if ((GET_OPCODE(next) != OP_CALL && GET_OPCODE(next) != OP_TAILCALL) || GETARG_B(next) != 2 ||
        GETARG_A(next) != argument - 1)
        return false;
    const TValue *called = s2v(call->func.p + argument);
    return ttislcf(called) && fvalue(called) == vm_of(L)->type_function;
}

static bool is_tested(lua_State *L, const CallInfo *call, int slot) {
    Instruction next = *call->u.l.savedpc;
    switch (GET_OPCODE(next)) {
    case OP_TEST:
        return GETARG_A(next) == slot;
    case OP_TESTSET:
    case OP_NOT:
        return GETARG_B(next) == slot;
    case OP_EQK:
        return GETARG_A(next) == slot && l_isfalse(&ci_func(call)->p->k[GETARG_B(next)]);
    default:
        return is_type_call(L, call, next, slot);
    }
}

// With a long name, or past 255 constants, a global is fetched from _ENV in three steps.
static bool is_fetched_from_env(const Proto *code, int pc) {
    Instruction earlier = code->code[pc < 2 ? 0 : pc - 2];
    return GET_OPCODE(code->code[pc]) == OP_GETTABLE && GET_OPCODE(earlier) == OP_GETUPVAL &&
           GETARG_A(earlier) == GETARG_B(code->code[pc]) &&
           string_equal(getstr(code->upvalues[GETARG_B(earlier)].name), "_ENV");
}

bool code_uses_global(lua_State *L) {
    const CallInfo *call = L->ci->previous;
    if (!isLua(call))
        return false;
    const Proto *code = ci_func(call)->p;
    int pc = pcRel(call->u.l.savedpc, code);
    bool by_name = GET_OPCODE(code->code[pc]) == OP_GETTABUP || is_fetched_from_env(code, pc);
    return by_name && !is_tested(L, call, GETARG_A(code->code[pc]));
}
