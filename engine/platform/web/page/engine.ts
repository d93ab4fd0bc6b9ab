// The engine's WebAssembly, and the types of what exports.h offers.
import createModule from "engine-loader";
import { Disk, type EmscriptenFiles } from "./disk.ts";

export interface Status {
  tick: number;
  state: string;
  score: number;
}

export interface Tunable {
  name: string;
  label: string;
  type: "number" | "flag" | "choice" | "text";
  value: string;
  min: number;
  max: number;
  step: number;
  unit: string;
  help: string;
  choices: string[];
}

export interface Lesson {
  step: number;
  steps: number;
  title: string;
  text: string;
  question: string;
  /** Absent until it has been revealed. */
  answer?: string;
  /** The words of the comment above the lines that the step shows, or "". */
  code: string;
  sliders: string[];
}

export interface Description {
  title: string;
  /** Grows each time that the studio turns to another game. */
  games: number;
  /** False in an exported game's player mode. */
  hasStudio: boolean;
  paused: boolean;
  panel: boolean;
  menu: boolean;
  isPlayback: boolean;
  fault?: string;
  script: string;
  sources: string[];
  tunables: Tunable[];
  lesson?: Lesson;
}

export interface Listing {
  shelf: "games" | "variants" | "lessons" | "own";
  name: string;
  script: string;
  title: string;
  summary: string;
  base: string;
}

export type Link = { link: string; qr?: string } | { refusal: string };

export type EventKind =
  | "down"
  | "up"
  | "move"
  | "leave"
  | "wheel"
  | "text"
  | "compose"
  | "focus"
  | "blur"
  | "drop_file"
  | "drop_text"
  | "finger_down"
  | "finger_move"
  | "finger_up";

interface Calls {
  close(): void;
  set_window(width: number, height: number, scale: number, fullScreen: boolean, touch: boolean): void;
  event(
    kind: EventKind,
    button: string,
    character: number,
    modifiers: number,
    repeat: boolean,
    x: number,
    y: number,
    wheel: number,
    finger: number,
    text: string,
  ): void;
  set_clipboard(text: string): void;
  redraw(): void;
  frame(seconds: number): number;
  fault(message: string): void;
  command(key: string): void;
  offer_to_editor(path: string): boolean;
}

interface Attempts {
  open: [game: string];
  open_export: [attachment: string];
  set: [name: string, value: string];
  press: [action: string];
  record: [on: boolean];
  copy: [from: string, to: string];
  import: [pack: string, folder: string];
  create: [folder: string];
  fork: [folder: string];
  pack: [path: string];
  verify: [path: string];
}

interface Questions {
  status(): Status;
  describe(): Description;
  catalogue(): { games: Listing[] };
  link(withQr: boolean): Link;
}

/** The views are replaced whenever the memory grows, so none may be kept. */
export interface Memory {
  HEAPU8: Uint8Array<ArrayBuffer>;
  HEAPU32: Uint32Array<ArrayBuffer>;
  HEAPF32: Float32Array<ArrayBuffer>;
  UTF8ToString(address: number, length?: number): string;
}

export type EngineModule = Memory & {
  FS: EmscriptenFiles;
  ENV: Record<string, string>;
  stringToNewUTF8(text: string): number;
  _free(address: number): void;
} & Record<`_web_${string}`, (...values: number[]) => number>;

/** Something that the engine would not do, for a reason that the user should read. */
export class Refusal extends Error {}

export const SHIPPED = "/pipit";
export const USER = "/data/pipit";

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text); // only in browsers of 2025 and later
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

// It travels compressed, so that its size does not depend on the host.
async function compile(gzipped: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  const stream = (new Response(gzipped).body as ReadableStream).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "content-type": "application/wasm" } }));
}

export class Engine {
  readonly disk: Disk;
  readonly #module: EngineModule;

  private constructor(module: EngineModule) {
    this.#module = module;
    this.disk = new Disk(module.FS);
  }

  /** `imports` makes the functions of page.h. With a `site`, the studio shares links to it. */
  static async load(gzipped: Uint8Array<ArrayBuffer>, imports: (memory: Memory) => object, site = "") {
    const code = await compile(gzipped);
    const module = {} as EngineModule;
    Object.assign(module, {
      page: imports(module),
      print: console.log,
      printErr: console.log,
      preRun: () => Object.assign(module.ENV, { XDG_DATA_HOME: "/data", HOME: "/data", PIPIT_SITE: site }),
      instantiateWasm(needs: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
        WebAssembly.instantiate(code, needs).then(done);
      },
    });
    await createModule(module);
    return new Engine(module);
  }

  #call(name: string, values: (string | number | boolean)[]): number {
    const module = this.#module;
    const numbers = values.map((value) => (typeof value === "string" ? module.stringToNewUTF8(value) : Number(value)));
    const result = (module[`_web_${name}`] as EngineModule[`_web_${string}`])(...numbers);
    for (const [index, number] of numbers.entries()) if (typeof values[index] === "string") module._free(number);
    return result;
  }

  call<Name extends keyof Calls>(name: Name, ...values: Parameters<Calls[Name]>): number {
    return this.#call(name, values);
  }

  /** Throws a Refusal if it fails. */
  attempt<Name extends keyof Attempts>(name: Name, ...values: Attempts[Name]): void {
    const message = this.#call(name, values);
    if (message) throw new Refusal(this.#module.UTF8ToString(message));
  }

  ask<Name extends keyof Questions>(name: Name, ...values: Parameters<Questions[Name]>): ReturnType<Questions[Name]> {
    return JSON.parse(this.#module.UTF8ToString(this.#call(name, values)));
  }
}
