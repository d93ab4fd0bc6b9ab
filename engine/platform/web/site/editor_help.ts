// Completion, and help under the pointer, from the annotations in scripts/meta/.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { element } from "../page/dom.ts";
import type { ApiEntry } from "../tools/api_entries.ts";

const entries = API_ENTRIES;
const globals = entries.filter((entry) => !entry.owner);
const members = entries.filter((entry) => entry.owner);

export const apiNames = new Set(globals.map((entry) => entry.name));

const KEYWORDS =
  "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";
const MOST_MEANINGS = 3;

function helpFor(meanings: ApiEntry[]): HTMLElement {
  // What stands between backquotes is code.
  const prose = (text: string) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
  const parts = meanings
    .slice(0, MOST_MEANINGS)
    .flatMap(({ usage, help }) => [element("code", { className: "usage" }, usage), element("p", {}, ...prose(help))]);
  return element("div", { className: "help" }, ...parts);
}

function completionsOf(offered: ApiEntry[], boost: number): Completion[] {
  return [...new Set(offered.map((entry) => entry.name))].map((label) => {
    const meanings = offered.filter((entry) => entry.name === label);
    return { label, boost, detail: meanings[0]?.usage.match(/\(.*\)/)?.[0] ?? "", info: () => helpFor(meanings) };
  });
}

const GLOBALS = [...completionsOf(globals, 2), ...KEYWORDS.split(" ").map((label) => ({ label, boost: 3 }))];
const MEMBERS = completionsOf(members, -1);

const isProse = (state: EditorState, at: number) => /comment|string/i.test(syntaxTree(state).resolveInner(at, -1).name);

/** The names in the script, apart from the one that is being typed. */
function wordsOf(state: EditorState, typedAt: number, known: Completion[]): Completion[] {
  const code = `${state.sliceDoc(0, typedAt)} ${state.sliceDoc(typedAt).replace(/^\w+/, "")}`.replace(
    /--.*|".*?"/g,
    "",
  );
  const words = new Set(code.match(/\b[A-Za-z_]\w+/g));
  for (const { label } of known) words.delete(label);
  return [...words].map((label) => ({ label }));
}

export function completeApi(context: CompletionContext): CompletionResult | null {
  const typed = context.matchBefore(/[A-Za-z_][\w.:]*/);
  const isNumber = typed && /\d/.test(context.state.sliceDoc(typed.from - 1, typed.from));
  if ((!typed && !context.explicit) || isNumber || isProse(context.state, context.pos)) return null;
  const { from, text } = typed ?? { from: context.pos, text: "" };
  const owner = text.match(/^.*[.:]/)?.[0] ?? "";
  if (globals.some((entry) => owner && entry.name.startsWith(owner))) return { from, options: GLOBALS };
  const known = owner ? MEMBERS : [...GLOBALS, ...MEMBERS.filter(({ label }) => !apiNames.has(label))];
  const start = from + owner.length;
  return { from: start, options: [...known, ...wordsOf(context.state, start, known)], validFor: /^\w*$/ };
}

export const helpOnHover = hoverTooltip(({ state }, at) => {
  const word = state.wordAt(at);
  if (!word || isProse(state, word.to)) return null;
  const line = state.doc.lineAt(at);
  const name = state.sliceDoc(word.from, word.to);
  const before = state.sliceDoc(line.from, word.from);
  const after = state.sliceDoc(word.to, line.to);
  const whole = (before.match(/\w+\.$/)?.[0] ?? "") + name + (after.match(/^\.\w+/)?.[0] ?? "");
  const isKey = /(^|[{,])\s*$/.test(before) && /^\s*=[^=]/.test(after);
  const asGlobal = isKey ? [] : globals.filter((entry) => entry.name === whole);
  const asMember = isKey || /[.:]$/.test(before) ? members.filter((entry) => entry.name === name && entry.help) : [];
  const meanings = asGlobal.length ? asGlobal : asMember;
  return meanings.length
    ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: helpFor(meanings) }) }
    : null;
});
