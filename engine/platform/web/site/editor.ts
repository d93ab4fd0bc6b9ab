// CodeMirror, set up for Pipit's Lua. It is a script of its own, which loads once the game is playing.
import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension, type TransactionSpec } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { apiNames, completeApi, helpOnHover } from "./editor_help.ts";

interface Listener {
  changed(text: string): void;
  /** Swap the code in, and give the game the keyboard. */
  play(): void;
}

declare global {
  interface Window {
    PipitEditor: typeof Editor;
  }
}

const fromOutside = Annotation.define<boolean>();

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#8b95aa", fontStyle: "italic" },
  { tag: tags.keyword, color: "#e08fbc" },
  { tag: tags.string, color: "#7fdcb5" },
  { tag: tags.number, color: "#ffbe4d", fontWeight: "600" },
  { tag: tags.standard(tags.variableName), color: "#6fc0f7" },
]);

const language = StreamLanguage.define({
  ...lua,
  token(stream, state) {
    const style = lua.token(stream, state);
    return style === "variable" && apiNames.has(stream.current()) ? "builtin" : style;
  },
});

/** The least that turns one text into the other, so that the cursor and the view stay where they are. */
function difference(old: string, text: string) {
  let start = 0;
  let end = 0;
  while (start < old.length && old[start] === text[start]) start++;
  while (end < Math.min(old.length, text.length) - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

export class Editor {
  readonly #view: EditorView;
  readonly #listener: Listener;
  readonly #states = new Map<string, EditorState>();
  #name = "";
  #lineEnd = "\n";

  constructor(parent: HTMLElement, listener: Listener) {
    this.#view = new EditorView({ parent });
    this.#listener = listener;
  }

  #keys(): Extension {
    const play = () => {
      this.#listener.play();
      return true;
    };
    return keymap.of([
      { key: "Mod-Enter", run: play },
      { key: "Tab", run: acceptCompletion },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      indentWithTab,
    ]);
  }

  #create(name: string, doc: string, editable: boolean): EditorState {
    const forLua = [language, autocompletion({ override: [completeApi], icons: false }), helpOnHover, indentOnInput()];
    const report = EditorView.updateListener.of((update) => {
      if (update.docChanged && !update.transactions.some((transaction) => transaction.annotation(fromOutside)))
        this.#listener.changed(update.state.doc.sliceString(0, undefined, this.#lineEnd));
    });
    const extensions = [
      [lintGutter(), lineNumbers(), highlightActiveLine(), highlightActiveLineGutter()],
      [history(), closeBrackets(), bracketMatching(), search({ top: true }), syntaxHighlighting(COLOURS)],
      [EditorView.darkTheme.of(true), EditorView.contentAttributes.of({ "aria-label": `The code of ${name}` })],
      [EditorState.readOnly.of(!editable), this.#keys(), report, /\.lua$/i.test(name) ? forLua : []],
    ];
    return EditorState.create({ doc, extensions });
  }

  /** Each file keeps its own cursor and undo history. */
  show(name: string, saved: string, editable: boolean): void {
    const view = this.#view;
    const text = saved.replace(/\r\n?/g, "\n");
    const isSame = name === this.#name;
    this.#lineEnd = saved.includes("\r\n") ? "\r\n" : "\n";
    if (!isSame) {
      if (this.#name) this.#states.set(this.#name, view.state);
      view.setState(this.#states.get(name) ?? this.#create(name, text, editable));
      this.#name = name;
    }
    const old = view.state.doc.toString();
    const changes = old === text ? undefined : difference(old, text);
    const selection = changes && { anchor: changes.from, head: changes.from + changes.insert.length };
    const shown: TransactionSpec = changes && !view.hasFocus && changes.insert.length < 80 ? { selection } : {};
    if (changes || !isSame)
      view.dispatch({ changes, ...shown, scrollIntoView: true, annotations: fromOutside.of(true) });
  }

  /** Puts the cursor under the comment with these words, and that at the top of the view. */
  goBelow(words: string): void {
    const { doc } = this.#view.state;
    const index = [...doc.iterLines()].findIndex((line) => line.match(/^\s*--(.*)/)?.[1]?.trim() === words);
    if (index < 0) return;
    const { from, to } = doc.line(index + 1);
    const effects = EditorView.scrollIntoView(from, { y: "start", yMargin: 40 });
    this.#view.dispatch({ selection: { anchor: Math.min(to + 1, doc.length) }, effects });
  }

  forget(): void {
    this.#states.clear();
    this.#name = "";
  }

  mark(fault: { line: number; cause: string } | undefined, reveal: boolean): void {
    const { state } = this.#view;
    const line = fault && state.doc.line(Math.min(Math.max(fault.line, 1), state.doc.lines));
    const marks = line ? [{ from: line.from, to: line.to, severity: "error" as const, message: fault.cause }] : [];
    const effects = line && reveal ? EditorView.scrollIntoView(line.from, { yMargin: 60 }) : [];
    this.#view.dispatch(setDiagnostics(state, marks), { effects });
  }
}

window.PipitEditor = Editor;
