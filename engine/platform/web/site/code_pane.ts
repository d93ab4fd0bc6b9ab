// The files beside the game. What is typed is kept at once, and reaches the game on Ctrl+S or F5, or
// when the game is clicked.
import { type Bytes, nameOf } from "../page/disk.ts";
import { byId, element, messageOf, toast } from "../page/dom.ts";
import { ask } from "./dialogs.ts";
import type { Editor } from "./editor.ts";
import { runScript } from "./shipped.ts";
import type { Workspace } from "./workspace.ts";

const byTouch = () => matchMedia("(pointer: coarse)").matches;
const isPicture = (path: string) => /\.(png|jpe?g)$/i.test(path);
const isSound = (path: string) => /\.(wav|ogg|mp3)$/i.test(path);
export const isMedia = (path: string) => isPicture(path) || isSound(path);

/** Undefined unless saving the text would give these bytes again. */
function textOf(bytes: Bytes): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export class CodePane {
  readonly #workspace: Workspace;
  #editor?: Editor;
  #loading?: Promise<void>;
  /** The file that is showing, by a name that stays the same when the game is copied. */
  #name = "";
  #fault?: string;
  #games?: number;
  #unapplied = false;
  #typing = false;
  #previewAddress = "";
  #tabsShown = "";

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    workspace.watchers.push(() => this.#follow());
    byId("code").addEventListener("keydown", (event) => {
      if (event.key !== "F5" && !(event.key === "s" && (event.ctrlKey || event.metaKey))) return;
      event.preventDefault();
      this.apply();
    });
    byId("apply").onclick = () => this.#applyAndPlay();
    byId("new-file").onclick = () => this.#newFile();
    byId("delete-file").onclick = () => this.#deleteFile();
    workspace.stage.canvas.addEventListener("focus", () => this.applyIfNeeded());
  }

  load(): void {
    this.#loading ??= runScript("editor.js").then(
      () => {
        this.#editor = new window.PipitEditor(byId("editor"), {
          changed: (text) => this.#save(text),
          play: () => this.#applyAndPlay(),
        });
        this.#refresh();
      },
      (problem) => {
        this.#loading = undefined;
        toast(messageOf(problem));
      },
    );
  }

  /** Turns to the lines that the lesson's step shows, if it shows any. */
  async showStepCode(): Promise<void> {
    await this.#loading;
    const { description } = this.#workspace.stage;
    if (!description?.lesson?.code) return;
    this.show(description.script);
    this.#editor?.goBelow(description.lesson.code);
  }

  /** Another game is about to open. */
  reset(): void {
    this.#name = "";
    this.#unapplied = false;
    this.#editor?.forget();
  }

  // The studio's menu opens games too.
  #follow(): void {
    const games = this.#workspace.stage.description?.games;
    if (games && games !== this.#games) this.reset();
    this.#games = games;
    this.#refresh();
  }

  #nameOf(path: string): string {
    return this.#workspace.isEditable(path) ? this.#workspace.nameInGame(path) : path;
  }

  get #path(): string | undefined {
    const { files } = this.#workspace;
    return files.find((path) => this.#nameOf(path) === this.#name) ?? files[0];
  }

  show(path: string): void {
    this.#name = this.#nameOf(path);
    this.#refresh();
  }

  // The copy is made, and announced, while the file still has its old text, which must not come back.
  #save(text: string): void {
    this.#typing = true;
    try {
      const name = this.#name;
      this.#workspace.own();
      if (this.#name !== name) throw new Error(`the copy of the game has no ${name}`);
      this.#workspace.write(this.#path as string, new TextEncoder().encode(text));
      this.#unapplied = true;
    } catch (problem) {
      toast(`This change is not being kept: ${messageOf(problem)}`, true);
    }
    this.#showState();
    this.#typing = false;
  }

  async apply(): Promise<void> {
    this.#unapplied = false;
    this.#fault = undefined;
    await this.#workspace.apply();
    this.#refresh();
  }

  async applyIfNeeded(): Promise<void> {
    if (this.#unapplied) await this.apply();
  }

  async #applyAndPlay(): Promise<void> {
    await this.applyIfNeeded();
    if (!this.#workspace.fault) this.#workspace.stage.focus();
  }

  #refresh(): void {
    const { fault, files } = this.#workspace;
    const [, label = "", line, cause = ""] = fault?.match(/^(.+?):(\d+): (.*)/) ?? [];
    const faulty = files.find((path) => path.endsWith(`/${label}`));
    const isNew = fault !== this.#fault;
    if (isNew && faulty && !this.#typing) this.#name = this.#nameOf(faulty);
    const path = this.#path;
    this.#name = path ? this.#nameOf(path) : "";
    this.#showTabs(files, path, faulty);
    this.#showState();
    if (!this.#editor || this.#typing) return;
    this.#fault = fault;
    this.#showFile(this.#editor, path);
    if (isNew || !this.#unapplied)
      this.#editor.mark(faulty && faulty === path ? { line: Number(line), cause } : undefined, isNew);
  }

  #showTabs(files: string[], shown?: string, faulty?: string): void {
    const tabs = byId("tabs");
    const looks = files.map((path) => ({
      path,
      name: this.#workspace.nameInGame(path),
      className: `${this.#workspace.isEditable(path) ? "" : "borrowed"} ${path === faulty ? "faulty" : ""}`,
      ariaCurrent: String(path === shown),
    }));
    // This runs at each move of a slider. Tabs that are hidden cannot be scrolled to.
    const wanted = JSON.stringify([looks, byId("code").hidden]);
    if (wanted === this.#tabsShown) return;
    this.#tabsShown = wanted;
    const hadFocus = tabs.contains(document.activeElement);
    const buttons = looks.map(({ path, name, ...look }) =>
      element("button", { ...look, onclick: () => this.show(path) }, name),
    );
    tabs.replaceChildren(...buttons);
    const current = buttons.find((button) => button.ariaCurrent === "true");
    current?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) current?.focus();
  }

  #showFile(editor: Editor, path?: string): void {
    const bytes = path ? this.#workspace.read(path) : new Uint8Array();
    const text = !path || isMedia(path) ? undefined : textOf(bytes);
    byId("editor").hidden = text === undefined;
    byId("preview").hidden = text !== undefined;
    if (path && text !== undefined) editor.show(this.#name, text, this.#workspace.isEditable(path));
    else this.#showPreview(path, bytes);
  }

  #showPreview(path: string | undefined, bytes: Bytes): void {
    URL.revokeObjectURL(this.#previewAddress);
    const src = URL.createObjectURL(new Blob([bytes]));
    const say = (text: string) => element("p", {}, text);
    const use = path && say(`In a script, this is "${this.#workspace.nameInGame(path)}".`);
    this.#previewAddress = src;
    if (!path || !use) byId("preview").replaceChildren(say("There is no code to show."));
    else if (isPicture(path)) byId("preview").replaceChildren(element("img", { src, alt: nameOf(path) }), use);
    else if (isSound(path)) byId("preview").replaceChildren(element("audio", { src, controls: true }), use);
    else byId("preview").replaceChildren(say(`${nameOf(path)} is not UTF-8 text, so it cannot be edited here.`));
  }

  #stateText(): string {
    const { folder, fault } = this.#workspace;
    const path = this.#path;
    if (this.#unapplied) return byTouch() ? "Tap the game to try it." : "Press Ctrl+S, or click the game, to try it.";
    if (fault) return fault.split("\n")[0] as string;
    if (path && !this.#workspace.isEditable(path)) return "This file belongs to another game, and is only for reading.";
    return folder
      ? `Kept in this browser as ${nameOf(folder)}.`
      : `Change a number, then ${byTouch() ? "tap the game" : "press Ctrl+S"}. The round keeps going.`;
  }

  #showState(): void {
    const { files, folder, fault } = this.#workspace;
    const path = this.#path;
    byId("code-state").textContent = this.#stateText();
    byId("code-state").className = this.#unapplied ? "unapplied" : fault ? "faulty" : "";
    byId("apply").classList.toggle("main", this.#unapplied);
    byId("delete-file").hidden = !(folder && path && path !== files[0] && this.#workspace.isEditable(path));
  }

  /** Adds a file to the game, and asks before it replaces one. */
  async add(name: string, bytes: Bytes): Promise<void> {
    const taken = this.#workspace.files.some((path) => this.#nameOf(path) === name);
    if (taken && (await ask(`Replace ${name}?`, "Replace")) === undefined) return;
    this.show(this.#workspace.add(name, bytes));
    await this.apply();
  }

  async #newFile(): Promise<void> {
    const typed = await ask("Name the new file", "Create", "module.lua");
    if (!typed) return;
    if (/^\.|[\\/:*?"<>|]/.test(typed))
      return toast(`A file's name cannot begin with a dot, or hold any of \\ / : * ? " < > |`);
    await this.add(typed.includes(".") ? typed : `${typed}.lua`, new Uint8Array()).catch((problem) =>
      toast(messageOf(problem)),
    );
  }

  async #deleteFile(): Promise<void> {
    const path = this.#path;
    if (!path || (await ask(`Delete ${nameOf(path)}? This cannot be undone.`, "Delete")) === undefined) return;
    this.#workspace.remove(path);
    await this.apply();
  }
}
