// Keeps the user's folder in the browser's database, one record a file. Tabs tell one another what
// they have stored, and if two change a file at once, both versions are kept.
import { type Bytes, type Disk, folderOf, isInside, nameOf, sameBytes, stemOf } from "./disk.ts";
import { messageOf, toast } from "./dom.ts";
import { USER } from "./engine.ts";

export const GAMES = `${USER}/games`;

const STORE = "files";
const SAVE_MILLISECONDS = 300;
const RETRY_MILLISECONDS = 5000;
const PASSING = ["captures", "links"].map((name) => `${USER}/${name}`);
// The engine merges the other files for itself.
const AUTHORED = [GAMES, `${USER}/levels`];

interface StoredFile {
  path: string;
  bytes: Bytes;
  /** Differs for each write, in any tab. */
  revision: string;
}

/** A file as this tab last stored or fetched it. */
interface Known {
  stamp: string;
  revision: string;
}

const isAuthored = (path: string) => AUTHORED.some((folder) => isInside(path, folder));
const newRevision = () => crypto.getRandomValues(new Uint32Array(2)).join();

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function completion(transaction: IDBTransaction): Promise<unknown> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export class Storage {
  /** Called when another tab has changed some files. */
  onForeignChange = () => {};

  readonly #found: Promise<StoredFile[]>;
  readonly #known = new Map<string, Known>();
  readonly #channel: BroadcastChannel;
  #database?: IDBDatabase;
  #problem: unknown;
  #retryAt = 0;
  #advised = "";
  #disk!: Disk;
  #mounted!: () => void;
  #busy = new Promise<void>((resolve) => {
    this.#mounted = resolve;
  });

  /** Begins to read the database of that name. Blocked storage is reported once there is work to lose. */
  constructor(name: string) {
    this.#channel = new BroadcastChannel(name);
    this.#found = this.#load(name).catch((problem) => {
      this.#problem = problem;
      return [];
    });
    this.#channel.onmessage = (message) => this.#inTurn(() => this.#fetch(message.data));
  }

  async #load(name: string): Promise<StoredFile[]> {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
    this.#database = await resultOf(opening);
    return resultOf(this.#store("readonly").getAll());
  }

  /** Puts what was stored on the disk, and from then on stores what changes there. */
  async mount(disk: Disk): Promise<void> {
    this.#disk = disk;
    for (const file of (await this.#found).splice(0)) this.#adopt(file);
    this.#mounted();
    this.#listen();
  }

  #listen(): void {
    setInterval(() => performance.now() < this.#retryAt || this.save(), SAVE_MILLISECONDS);
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      if (this.#changed().some(isAuthored)) event.preventDefault();
      this.save();
    });
  }

  #store(mode: IDBTransactionMode): IDBObjectStore {
    if (!this.#database) throw this.#problem;
    return this.#database.transaction(STORE, mode).objectStore(STORE);
  }

  #adopt({ path, bytes, revision }: StoredFile): void {
    this.#disk.write(path, bytes);
    this.#known.set(path, { stamp: this.#disk.stamp(path), revision });
  }

  #stamp(path: string): string | undefined {
    return this.#disk.has(path) ? this.#disk.stamp(path) : undefined;
  }

  #hasChanged(path: string): boolean {
    return this.#stamp(path) !== this.#known.get(path)?.stamp;
  }

  /** The files that have been written or removed here since they were stored. */
  #changed(): string[] {
    const present = this.#disk.list(USER).filter((path) => !PASSING.some((folder) => isInside(path, folder)));
    return [...new Set([...present, ...this.#known.keys()])].filter((path) => this.#hasChanged(path));
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#busy = this.#busy.then(work).catch((problem) => this.#report(problem));
    return this.#busy;
  }

  #report(problem: unknown): void {
    this.#retryAt = performance.now() + RETRY_MILLISECONDS;
    if (!this.#changed().some((path) => isAuthored(path) || isInside(path, `${USER}/saves`))) return;
    const isFull = problem instanceof DOMException && problem.name === "QuotaExceededError";
    const cause = isFull
      ? "This browser's storage is full"
      : `This browser's storage is blocked (${messageOf(problem)})`;
    const advice = this.#changed().some(isAuthored)
      ? "your work is not being kept. Download it"
      : "scores are not kept";
    if (advice !== this.#advised) toast(`${cause}, so ${advice}.`, true);
    this.#advised = advice;
  }

  async #fetch(paths: string[]): Promise<void> {
    const store = this.#store("readonly");
    const files: (StoredFile | undefined)[] = await Promise.all(paths.map((path) => resultOf(store.get(path))));
    for (const [index, path] of paths.entries()) {
      const file = files[index];
      if (this.#hasChanged(path)) continue; // saving it will find the clash
      if (file) this.#adopt(file);
      else {
        this.#disk.remove(path);
        this.#known.delete(path);
      }
    }
    if (paths.some(isAuthored)) this.onForeignChange();
  }

  /** Stores what has changed. It also happens by itself, a few times a second. */
  save(): Promise<void> {
    return this.#inTurn(async () => {
      const paths = this.#changed();
      if (paths.length === 0) return;
      const store = this.#store("readwrite");
      const completed = completion(store.transaction);
      const [followUps] = await Promise.all([Promise.all(paths.map((path) => this.#put(store, path))), completed]);
      this.#channel.postMessage(followUps.flatMap((followUp) => followUp()));
      this.#advised = "";
    });
  }

  /** Gives what to do once the transaction is complete, which in turn gives the paths that were stored. */
  async #put(store: IDBObjectStore, path: string): Promise<() => string[]> {
    const stored: StoredFile | undefined = await resultOf(store.get(path));
    const stamp = this.#stamp(path);
    const mine = stamp ? { path, bytes: this.#disk.read(path), revision: newRevision() } : undefined;
    const unseen = stored && isAuthored(path) && stored.revision !== this.#known.get(path)?.revision;
    const aside = unseen && !(mine && sameBytes(mine.bytes, stored.bytes)) && { ...stored, path: this.#aside(path) };
    if (aside) store.put(aside);
    if (mine) store.put(mine);
    else store.delete(path);
    return () => {
      if (mine && stamp) this.#known.set(path, { stamp, revision: mine.revision });
      else this.#known.delete(path);
      if (!aside) return [path];
      this.#adopt(aside);
      this.onForeignChange();
      toast(`Another tab changed ${nameOf(path)} too. Its version is kept as ${nameOf(aside.path)}.`, true);
      return [path, aside.path];
    };
  }

  #aside(path: string): string {
    const stem = stemOf(path);
    const moment = new Date().toTimeString().slice(0, 8).replaceAll(":", "");
    return this.#disk.freePath(`${folderOf(path)}/${stem}-other-tab-${moment}`, nameOf(path).slice(stem.length));
  }
}
