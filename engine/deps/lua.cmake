# Lua, without the libraries that reach outside a game: io, os, package and debug.
# lua_hooks.h says what the changes are for, and lua_inline.h has those that are only for speed.
pipit_unpack(lua)
set(src ${lua_SOURCE}/src)

pipit_patch(${src}/lobject.h
  "lu_byte nupvalues;" "lu_byte nupvalues; uint64_t serial;"
  "} Proto;" "  uint64_t label, body;\n} Proto;"
  "} Table;" "  struct Table *keys; uint64_t serial; uint32_t border, site;\n} Table;"
  "#define setobj2t\tsetobj" "#define setobj2t(L,o,v) { setobj(L,o,v); luai_note(L,o); }")
pipit_patch(${src}/lgc.h
  "LUAI_FUNC void luaC_fix " "#undef luaC_barrier\n#define luaC_barrier(L,p,v) luai_note(L,p)
#undef luaC_barrierback\n#define luaC_barrierback luaC_barrier\nLUAI_FUNC void luaC_fix ")
pipit_patch(${src}/lgc.c
  "gfasttm(g, h->metatable, TM_MODE);" "NULL; markobjectN(g, h->keys);" # no table is weak
  "luaS_clearcache(g);" "luaS_clearcache(g); luai_note_everything(L);")
pipit_patch(${src}/lmem.h "luaD_throw(L, LUA_ERRMEM)" "guard_abandon(GUARD_OUT_OF_MEMORY)")
pipit_patch(${src}/lstring.c
  "*list = ts;" "*list = ts; luai_note(L, list);"
  "tb->size = nsize;" "tb->size = nsize; luai_note_everything(L);")
pipit_patch(${src}/ltable.c
  "  /* create new hash part with" # a new table has nothing to move
  "  if (oldasize + newasize == 0 && isdummy(t)) { setnodevector(L, t, nhsize); return; }\n  /* create new hash part with"
  "mp = mainpositionTV(t, key);" "mp = ttisshrstring(key) ? hashstr(t, tsvalue(key)) : mainpositionTV(t, key);"
  "othern = mainpositionfromnode(t, mp);"
  "othern = mainpositionfromnode(t, mp); luai_note(L, mp); luai_note(L, f);"
  "gnext(othern) = cast_int(f - othern);" "gnext(othern) = cast_int(f - othern); luai_note(L, othern);"
  "  if (isabstkey(slot))\n" "  if (t->keys && isempty(slot)) luai_adding(L, t, key);\n  if (isabstkey(slot))\n"
  "  if (isabstkey(p)) {\n    TValue k;\n    setivalue(&k, key);"
  "  TValue k;\n  setivalue(&k, key);\n  if (t->keys && isempty(p)) luai_adding(L, t, &k);\n  if (isabstkey(p)) {")
pipit_patch(${src}/lapi.c
  "luaH_getn(hvalue(o))" "luai_length(L, hvalue(o))"
  "luaH_resize(L, t, narray, nrec);" "luaH_resize(L, t, t->border = narray, nrec);"
  "hvalue(obj)->metatable = mt;" "hvalue(obj)->metatable = mt; luai_note(L, hvalue(obj));")
pipit_patch(${src}/lvm.h "luaC_barrierback(L, gcvalue(t), v);" "luai_store(L, hvalue(t)->serial, v);")
pipit_patch(${src}/lvm.c
  "t = luaH_new(L);" "t = luaH_new(L); t->site = luai_site(cl->p->body, pc - cl->p->code);"
  "luaH_getn(h)" "luai_length(L, h)"
  "invalidateTMcache(h);" "invalidateTMcache(h); luai_store(L, h->serial, val);"
  "luaC_barrier(L, uv, s2v(ra));" "luai_note(L, uv->v.p); luai_store(L, 1, s2v(ra));"
  "if (last > luaH_realasize(h))" "if ((h->border = last) > luaH_realasize(h))"
  "luaC_barrierback(L, obj2gco(h), val);\n        }" "luai_note(L, h); luai_store(L, 1, val);\n        }"
  "        savepc(ci);  /* several calls" "        savepc(ci); luai_leaving(L, cl->p);  /* several calls"
  "savepc(ci);\n        if (TESTARG_k(i)) {  /* may" "savepc(ci); luai_leaving(L, cl->p);\n        if (TESTARG_k(i)) {  /* may"
  # No signal sets a hook, so a jump counts down in place of looking for one.
  "pc += GETARG_sJ(i) + e; updatetrap(ci);" "luai_count(L, 1, savepc(L)); pc += GETARG_sJ(i) + e;"
  "updatetrap(ci);  /* allows a signal to break the loop */" "luai_count(L, 1, savepc(L));"
  "l_tforloop: {" "l_tforloop: { luai_step(L);"
  " startfunc:\n" " startfunc: luai_step(L);\n"
  # Nor does anything else, so an instruction need not ask. What may move the stack reads it again.
  "(trap = ci->u.l.trap)" "updatebase(ci)"
  "if (l_unlikely(trap)) { updatebase(ci); ra" "{ updatebase(ci); ra"
  "if (l_unlikely(trap)) {  /* stack" "if (0) {  /* stack"
  "if (l_unlikely(trap))\n" "if (0)\n"
  "if (l_unlikely(trap)) {  /* previous" "if (0) {  /* previous"
  "#include \"lvm.h\"" "#include \"lvm.h\"\n#include \"lua_inline.h\""
  "(base+GETARG_A(i))" "luai_operand(base, i, POS_A)"
  "(base+GETARG_B(i))" "luai_operand(base, i, POS_B)" "(k+GETARG_B(i))" "luai_operand(k, i, POS_B)"
  "(base+GETARG_C(i))" "luai_operand(base, i, POS_C)" "(k+GETARG_C(i))" "luai_operand(k, i, POS_C)"
  "luaV_finishget(L, upval," "luai_finish_get(L, upval," "luaV_finishset(L, upval," "luai_finish_set(L, upval,"
  "luaV_finishget(L, rb, rc, ra, slot));\n        vmbreak;\n      }\n      vmcase(OP_ADDI)"
  "luai_index(L, rb, rc, ra, slot));\n        vmbreak;\n      }\n      vmcase(OP_ADDI)"
  "luaD_precall(L, ra, nresults)" "luai_precall(L, ci, ra, nresults)"
  "luaV_finishget(L, rb, rc, ra, slot));\n        vmbreak;\n      }\n      vmcase(OP_SETTABUP)"
  "luai_finish_get(L, rb, rc, ra, slot));\n        vmbreak;\n      }\n      vmcase(OP_SETTABUP)"
  "luaV_finishset(L, s2v(ra), rb, rc, slot));\n        vmbreak;\n      }\n      vmcase(OP_NEWTABLE)"
  "luai_finish_set(L, s2v(ra), rb, rc, slot));\n        vmbreak;\n      }\n      vmcase(OP_NEWTABLE)")
pipit_patch(${src}/ldo.c "  n = (*f)(L);" "  luai_extra(L)->used_engine = true; n = (*f)(L);")
pipit_patch(${src}/ldebug.c "  if (L->errfunc != 0) {" "  if (!L->errorJmp && L->ci->previous) luai_uncaught(L);\n  if (L->errfunc != 0) {")
pipit_patch(${src}/llex.c "void luaX_next (LexState *ls) {" "void luaX_next (LexState *ls) { guard_spend(16);")
pipit_patch(${src}/lstrlib.c
  "  init: /*" "  init: luai_step(ms->L); /*"
  "  if (s >= ms->src_end)\n" "  luai_step(ms->L);\n  if (s >= ms->src_end)\n"
  "memcpy(p, s, l * sizeof(char)); p += l;" "memcpy(p, s, l * sizeof(char)); p += l; luai_step(L);"
  "init++;   /* 1st char" "guard_spend(4); init++;   /* 1st char"
  "if (*s == e) {" "luai_step(ms->L);\n      if (*s == e) {"
  # string.pack's sizes are those of a 64-bit system.
  "'l': *size = sizeof(long)" "'l': *size = 8" "'L': *size = sizeof(long)" "'L': *size = 8"
  "*size = sizeof(size_t)" "*size = 8" "fmt, sizeof(size_t)" "fmt, 8")

pipit_library(lua ${src}
  lapi lcode lctype ldebug ldo ldump lfunc lgc llex lmem lobject lopcodes lparser lstate lstring
  ltable ltm lundump lvm lzio lauxlib lbaselib lcorolib lmathlib lstrlib ltablib lutf8lib)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU") # which otherwise makes all instructions share one jump
  set_source_files_properties(${src}/lvm.c PROPERTIES COMPILE_OPTIONS
    "-fno-crossjumping;-fno-gcse;-fno-tree-tail-merge;--param=max-goto-duplication-insns=24")
endif()
target_include_directories(lua SYSTEM PUBLIC ${src} ${CMAKE_CURRENT_LIST_DIR})
# 5.3's math.pow and the like stay, as scripts may use them. POSIX gives the cheaper _longjmp.
target_compile_definitions(lua PUBLIC LUA_COMPAT_5_3 LUA_USER_H="lua_hooks.h"
                               PRIVATE $<$<PLATFORM_ID:Linux,Darwin>:LUA_USE_POSIX>)
target_link_libraries(lua PUBLIC pipit_base PRIVATE pipit_script) # which have the hooks
