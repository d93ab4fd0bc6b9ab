// The game that is open, and its files. Only the visitor's own games are ever changed: the first
// change to any other, whether shipped or from a link, goes to a new copy, which plays on.
import { type Bytes, folderOf, isInside, nameOf, stemOf } from "../page/disk.ts";
import { fileNameOf, messageOf, showMessage, toast } from "../page/dom.ts";
import { type Description, Refusal, SHIPPED } from "../page/engine.ts";
import type { Stage } from "../page/stage.ts";
import { GAMES, type Storage } from "../page/storage.ts";
import type { Shipped } from "./shipped.ts";

/** The folder of the visitor's own game that holds the path, if one does. */
export function ownFolderOf(path: string): string | undefined {
  return isInside(path, GAMES) ? `${GAMES}/${path.slice(GAMES.length + 1).split("/")[0]}` : undefined;
}

export class Workspace {
  /** Each is told when the files, the folder or the fault may have changed. */
  readonly watchers: (() => void)[] = [];
  readonly stage: Stage;
  readonly shipped: Shipped;
  readonly #storage: Storage;
  /** What was asked for, and why it did not open. */
  #failure?: { game: string; cause: string };
  #opening: Promise<unknown> = Promise.resolve();

  constructor(stage: Stage, shipped: Shipped, storage: Storage) {
    this.stage = stage;
    this.shipped = shipped;
    this.#storage = storage;
    stage.watchers.push((description) => this.#follow(description));
    storage.onForeignChange = () => this.#announce();
  }

  #announce(): void {
    for (const watcher of this.watchers) watcher();
  }

  get #disk() {
    return this.stage.engine.disk;
  }

  /** The game's folder, if it is the visitor's own. */
  get folder(): string | undefined {
    const { description } = this.stage;
    return description?.isPlayback ? undefined : ownFolderOf(description?.script ?? this.#failure?.game ?? "");
  }

  get fault(): string | undefined {
    return this.stage.description?.fault ?? this.#failure?.cause;
  }

  /** The game's own files with its script first, and then those of Pipit's that it uses. */
  get files(): string[] {
    const { script, sources = [], isPlayback } = this.stage.description ?? {};
    const own = this.folder ? this.#disk.list(this.folder).filter((path) => nameOf(path) !== "pipit.json") : [];
    const first =
      script ?? own.find((path) => nameOf(path) === "main.lua") ?? own.find((path) => path.endsWith(".lua"));
    return isPlayback || !first ? [] : [...new Set([first, ...own, ...sources])];
  }

  /** Whether the file would be part of a copy of the game. */
  isEditable(path: string): boolean {
    const script = this.stage.description?.script ?? "";
    if (this.folder) return isInside(path, this.folder) && this.#disk.has(path);
    const ownsFolder = nameOf(script) === "main.lua" || !isInside(script, SHIPPED);
    return path === script || (ownsFolder && isInside(path, folderOf(script)));
  }

  read(path: string): Bytes {
    if (this.#disk.has(path)) return this.#disk.read(path);
    this.stage.engine.attempt("copy", path, "/tmp/unpacked");
    return this.#disk.read("/tmp/unpacked");
  }

  /** Games open one after another, so the last one asked for is the one that stays. */
  open(game: string): Promise<boolean> {
    const opened = this.#opening.then(() => this.#open(game));
    this.#opening = opened;
    return opened;
  }

  async #open(game: string): Promise<boolean> {
    this.#failure = undefined;
    showMessage("Loading…");
    try {
      await this.stage.play(() => this.shipped.supplying(() => this.stage.engine.attempt("open", game)));
      return true;
    } catch (problem) {
      this.#failure = { game, cause: messageOf(problem) };
      showMessage("This game cannot start", this.#failure.cause);
      this.#announce();
      return false;
    }
  }

  close(): Promise<unknown> {
    this.#opening = this.#opening.then(() => {
      this.stage.stop();
      this.#failure = undefined;
    });
    return this.#opening;
  }

  #follow(description: Description): void {
    const { shipped } = this;
    if (!description.isPlayback && description.sources.some((path) => shipped.isEdited(path))) this.#keepSavedValues();
    else this.#announce();
    // The menu can open any game, and cannot wait for its art.
    if (description.menu && !shipped.isWhole) this.waitFor(shipped.fetchAll());
    else if (shipped.hasMissed) this.waitFor(shipped.fetchMissed()).then(() => this.stage.command("f5"));
  }

  waitFor(work: Promise<unknown>): Promise<unknown> {
    return this.stage.hold(work).catch((problem) => toast(messageOf(problem)));
  }

  #keepSavedValues(): void {
    try {
      this.own();
    } catch (problem) {
      toast(`The values could not be kept: ${messageOf(problem)}`, true);
    }
  }

  #freeFolder(name: string): string {
    navigator.storage?.persist?.().catch(() => {}); // a browser may otherwise clear the work to make room
    return this.#disk.freePath(`${GAMES}/${fileNameOf(name)}`);
  }

  /** Makes the game the visitor's own, if it is not yet, and gives its folder. */
  own(): string {
    const { description, engine } = this.stage;
    if (this.folder) return this.folder;
    if (!description || description.isPlayback) throw new Refusal("There is no game here to add to.");
    const folder = this.#freeFolder(`my ${description.title.replace(/^my /i, "")}`);
    try {
      engine.attempt("fork", folder);
    } catch (problem) {
      this.#disk.remove(folder);
      throw problem;
    } finally {
      this.shipped.restore();
    }
    this.stage.refresh();
    this.#storage.save();
    return folder;
  }

  /** The name of a file of the game, from the folder of its script. */
  nameInGame(path: string): string {
    const bases = [folderOf(this.stage.description?.script ?? ""), this.folder ?? ""];
    const base = bases.find((folder) => folder && isInside(path, folder));
    return base ? path.slice(base.length + 1) : nameOf(path);
  }

  /** It is kept at once, and reaches the game at the next `apply`. */
  write(path: string, bytes: Bytes): void {
    this.#disk.write(path, bytes);
    this.#storage.save();
  }

  /** Puts a file beside the game's script, and gives its path. */
  add(name: string, bytes: Bytes): string {
    const folder = this.own();
    const path = `${folderOf(this.stage.description?.script ?? `${folder}/`)}/${name}`;
    this.write(path, bytes);
    this.#announce();
    return path;
  }

  remove(path: string): void {
    this.#disk.remove(path);
    this.#storage.save();
    this.#announce();
  }

  async apply(): Promise<void> {
    if (this.#failure) await this.open(this.#failure.game);
    else this.stage.command("f5");
  }

  /** Starts a game from nothing, and gives its folder. */
  create(): string {
    const folder = this.#freeFolder("my game");
    this.stage.engine.attempt("create", folder);
    return folder;
  }

  /** Makes a new game of a pack or of one script, and gives its folder. */
  import(name: string, bytes: Bytes): string {
    const folder = this.#freeFolder(name === "main.lua" ? "my game" : stemOf(name));
    if (/\.lua$/i.test(name)) {
      this.write(`${folder}/main.lua`, bytes);
      return folder;
    }
    const pack = `/tmp/${name}`;
    this.#disk.write(pack, bytes);
    try {
      this.stage.engine.attempt("import", pack, folder);
    } catch (problem) {
      this.#disk.remove(folder);
      throw problem;
    } finally {
      this.#disk.remove(pack);
    }
    return folder;
  }

  pack(): Bytes {
    this.stage.engine.attempt("pack", "/tmp/pack.zip");
    return this.#disk.read("/tmp/pack.zip");
  }
}
