// The games and art that come with Pipit. The scripts come at once. A folder of art is fetched when
// the engine first looks into it, and whatever the engine was doing is then tried again.
import { type Bytes, sameBytes } from "../page/disk.ts";
import { element } from "../page/dom.ts";
import { type Engine, fromBase64, SHIPPED } from "../page/engine.ts";

declare global {
  interface Window {
    pipitData: Record<string, string>;
  }
}

const fetches = new Map<string, Promise<void>>();

/** A script tag, unlike fetch, also works in a page that was opened from disk. */
export function runScript(name: string): Promise<void> {
  const running =
    fetches.get(name) ??
    new Promise<void>((resolve, reject) => {
      const onerror = () => {
        fetches.delete(name);
        reject(new Error(`${name} could not be loaded. Check the connection, and try again.`));
      };
      document.head.append(element("script", { src: `${name}?${BUILD}`, onload: () => resolve(), onerror }));
    });
  fetches.set(name, running);
  return running;
}

export async function fetchData(name: string): Promise<Bytes> {
  window.pipitData ??= {};
  await runScript(`data/${name}.js`);
  return fromBase64(window.pipitData[name] ?? "");
}

export class Shipped {
  readonly #engine: Engine;
  readonly #absent = new Set(ASSET_FOLDERS);
  readonly #missed = new Set<string>();
  readonly #originals = new Map<string, Bytes>();

  constructor(engine: Engine, scripts: Bytes) {
    const { disk } = engine;
    this.#engine = engine;
    this.#unpack(scripts, SHIPPED);
    for (const path of disk.list(`${SHIPPED}/scripts`)) this.#originals.set(path, disk.read(path));
    for (const path of disk.list(`${SHIPPED}/scripts/lib`)) disk.protect(path);
    for (const folder of ASSET_FOLDERS)
      disk.makeWatchedFolder(`${SHIPPED}/assets/${folder}`, () => this.#absent.has(folder) && this.#missed.add(folder));
  }

  #unpack(zip: Bytes, folder: string): void {
    this.#engine.disk.write("/tmp/shipped.zip", zip);
    this.#engine.attempt("copy", "/tmp/shipped.zip", folder);
    this.#engine.disk.remove("/tmp/shipped.zip");
  }

  async #fetch(folder: string): Promise<void> {
    const zip = await fetchData(`assets-${folder}`);
    if (this.#absent.delete(folder)) this.#unpack(zip, `${SHIPPED}/assets/${folder}`);
    window.pipitData[`assets-${folder}`] = "";
  }

  get isWhole(): boolean {
    return this.#absent.size === 0;
  }

  get hasMissed(): boolean {
    return this.#missed.size > 0;
  }

  fetchAll(): Promise<unknown> {
    this.#missed.clear();
    return Promise.all([...this.#absent].map((folder) => this.#fetch(folder)));
  }

  fetchMissed(): Promise<unknown> {
    const folders = [...this.#missed];
    this.#missed.clear();
    return Promise.all(folders.map((folder) => this.#fetch(folder)));
  }

  /** Does the work until it has had all the art that it looked for. */
  async supplying(work: () => void): Promise<void> {
    for (;;) {
      try {
        work();
        if (!this.hasMissed) return;
      } catch (problem) {
        if (!this.hasMissed) throw problem;
      }
      await this.fetchMissed();
    }
  }

  /** Whether the studio has written to a shipped script, as it does to save a slider. */
  isEdited(path: string): boolean {
    const original = this.#originals.get(path);
    return original !== undefined && !sameBytes(original, this.#engine.disk.read(path));
  }

  restore(): void {
    for (const [path, bytes] of this.#originals) if (this.isEdited(path)) this.#engine.disk.write(path, bytes);
  }
}
