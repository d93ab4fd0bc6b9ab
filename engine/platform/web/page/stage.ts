// The engine on its canvas: frames, events, and everything in page.h that is not drawing.
import { CTRL, gamepadPoller, listenToKeys, listenToPointers, rumble, type StudioEvent } from "./devices.ts";
import { type Bytes, nameOf } from "./disk.ts";
import { byId, download, fileNameOf, messageOf, showMessage, toast } from "./dom.ts";
import { type Description, Engine, type Memory, USER } from "./engine.ts";
import { Fonts } from "./fonts.ts";
import { Pictures } from "./pictures.ts";
import { drawingImports } from "./screen.ts";
import { Speaker } from "./speaker.ts";

const CHORE_MILLISECONDS = 250;

export function toggleFullScreen(on = !document.fullscreenElement): void {
  const refused = () => toast("This browser does not let the page fill the screen.");
  if (!document.fullscreenEnabled) refused();
  else (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(refused);
}

export class Stage {
  engine!: Engine;
  /** Of the game that is playing, if one is. */
  description?: Description;
  readonly canvas = byId<HTMLCanvasElement>("canvas");
  /** Each is told of a new description. */
  readonly watchers: ((description: Description) => void)[] = [];

  readonly #field = byId<HTMLInputElement>("typing");
  readonly #speaker = new Speaker(toast);
  readonly #pictures = new Pictures((problem) => this.#decoded(problem));
  readonly #fonts = new Fonts((problem) => this.#decoded(problem));
  readonly #pollGamepads = gamepadPoller((event) => this.send(event));
  readonly #touchScreen = matchMedia("(pointer: coarse)");
  #playing = false;
  #wantsText = false;
  #holds = 0;
  #version?: number;
  #lastFrame?: number;
  #scale = 0;

  static async create(gzippedEngine: Bytes, site?: string): Promise<Stage> {
    const stage = new Stage();
    const loading = Engine.load(gzippedEngine, (memory) => stage.#imports(memory), site);
    [stage.engine] = await Promise.all([loading, stage.#fonts.settled]);
    stage.#listen();
    return stage;
  }

  #decoded(problem?: string): void {
    if (problem) this.engine.call("fault", problem);
    this.engine.call("redraw");
  }

  #imports(memory: Memory) {
    return {
      ...drawingImports(memory, this.canvas, this.#pictures, this.#fonts, (png) =>
        download(this.fileName(".png"), png),
      ),
      page_take_asset: (id: number, kind: 0 | 1 | 2, name: number, bytes: number, length: number) => {
        const keeper = ([this.#pictures, this.#speaker, this.#fonts] as const)[kind];
        keeper.take(id, memory.UTF8ToString(name), memory.HEAPU8.slice(bytes, bytes + length));
      },
      page_forget_assets: () => {
        this.#pictures.forget();
        this.#speaker.forget();
        this.#fonts.forget();
      },
      page_play_sound: (id: number, volume: number, pitch: number, pan: number) =>
        void this.#speaker.play(id, volume, pitch, pan),
      page_rumble: rumble,
      page_follow_music: (id: number, volume: number, paused: number) =>
        this.#speaker.followMusic(id, volume, Boolean(paused)),
      page_set_volume: (volume: number) => this.#speaker.setVolume(volume),
      page_set_full_screen: (on: number) => toggleFullScreen(Boolean(on)),
      // Not at once, for the change of focus comes back to the engine as an event.
      page_set_text_input: (on: number) => queueMicrotask(() => this.#setTextInput(Boolean(on))),
      page_copy: (text: number) => void copyText(memory.UTF8ToString(text)),
    };
  }

  #setTextInput(on: boolean): void {
    this.#wantsText = on;
    if (on) this.#field.focus({ preventScroll: true });
    else if (document.activeElement === this.#field) this.focus();
  }

  #listen(): void {
    const send = (event: StudioEvent) => this.send(event);
    listenToKeys(this.canvas, this.#field, () => Boolean(this.description?.hasStudio), send);
    listenToPointers(this.canvas, send);
    for (const type of ["pointerdown", "pointerup", "keydown"])
      addEventListener(type, () => navigator.userActivation?.isActive === false || this.#speaker.wake(), true);
    // A phone brings up its keyboard only while a touch is being handled.
    this.canvas.addEventListener("touchend", (event) => {
      event.preventDefault();
      this.focus();
      this.#advance(0);
    });
    this.canvas.addEventListener("focus", () => queueMicrotask(() => this.#setTextInput(this.#wantsText)));
    const own: unknown[] = [this.canvas, this.#field];
    for (const part of [this.canvas, this.#field] as HTMLElement[]) {
      part.addEventListener("blur", (event) => own.includes(event.relatedTarget) || send({ kind: "blur" }));
      part.addEventListener("focus", (event) => own.includes(event.relatedTarget) || send({ kind: "focus" }));
    }
    document.addEventListener("visibilitychange", () => this.#followVisibility());
    new ResizeObserver(() => {
      this.#measure();
      this.#advance(0);
    }).observe(this.canvas);
    setInterval(() => this.#doChores(), CHORE_MILLISECONDS);
    requestAnimationFrame((now) => this.#frame(now));
  }

  #followVisibility(): void {
    this.#lastFrame = undefined;
    this.#speaker.followVisibility();
    if (document.hidden) this.send({ kind: "blur" });
  }

  #measure(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    const pixels = (length: number) => Math.max(Math.round(length * devicePixelRatio), 1);
    this.#scale = devicePixelRatio;
    const fullScreen = Boolean(document.fullscreenElement);
    if (width > 0 || !this.#playing)
      this.engine.call("set_window", pixels(width), pixels(height), this.#scale, fullScreen, this.#touchScreen.matches);
  }

  #doChores(): void {
    this.#speaker.prepare();
    const { disk } = this.engine;
    for (const path of disk.list(`${USER}/captures`)) {
      download(this.fileName(nameOf(path).replace(/^[^.]*/, "")), disk.read(path));
      disk.remove(path);
    }
  }

  fileName(ending: string): string {
    return fileNameOf(this.description?.title ?? "") + ending;
  }

  /** `open` makes the engine open a game. This is kept once its first frame is drawn. */
  async play(open: () => void | Promise<void>): Promise<void> {
    this.stop();
    this.#measure();
    await open();
    await this.#pictures.settled;
    await this.#fonts.settled;
    showMessage();
    this.#playing = true;
    this.#measure();
    this.#advance(0);
  }

  stop(): void {
    this.#playing = false;
    this.description = this.#version = this.#lastFrame = undefined;
    this.engine.call("close");
  }

  /** Keeps the game still, and deaf to presses, until the work is done. */
  async hold<Result>(work: Promise<Result>): Promise<Result> {
    this.#holds++;
    this.canvas.ariaBusy = "true";
    return work.finally(() => {
      this.canvas.ariaBusy = String(--this.#holds > 0);
      this.engine.call("redraw");
    });
  }

  #frame(now: number): void {
    requestAnimationFrame((next) => this.#frame(next));
    if (this.#scale !== devicePixelRatio) this.#measure();
    this.#pollGamepads();
    this.#advance((now - (this.#lastFrame ?? now)) / 1000);
    this.#lastFrame = now;
  }

  #advance(seconds: number): void {
    if (this.#holds > 0) return;
    const version = this.#guarded(() => this.engine.call("frame", seconds));
    if (version === this.#version || version === undefined) return;
    this.#version = version;
    const description = this.engine.ask("describe");
    this.description = description;
    for (const watcher of this.watchers) watcher(description);
  }

  /** Brings the picture and the description up to date, without waiting for the next frame. */
  refresh(): void {
    this.#advance(0);
  }

  // After a trap, such as running out of memory, the engine cannot go on.
  #guarded<Result>(work: () => Result): Result | undefined {
    try {
      return this.#playing ? work() : undefined;
    } catch (problem) {
      this.#playing = false;
      showMessage("Pipit has stopped", `Reload the page to go on. (${messageOf(problem)})`);
      throw problem;
    }
  }

  send(event: StudioEvent): void {
    const { kind, button = "", character = 0, modifiers = 0, repeat = false } = event;
    const { x = 0, y = 0, wheel = 0, finger = 0, text = "" } = event;
    if (this.#holds > 0 && kind.endsWith("down")) return;
    this.#guarded(() =>
      this.engine.call("event", kind, button, character, modifiers, repeat, x, y, wheel, finger, text),
    );
  }

  /** Runs what a key of the studio does, such as "f5". */
  command(key: string): void {
    this.#guarded(() => this.engine.call("command", key));
    this.refresh();
  }

  paste(text: string): void {
    this.engine.call("set_clipboard", text);
    this.send({ kind: "down", button: "v", character: "v".charCodeAt(0), modifiers: CTRL });
  }

  get isTyping(): boolean {
    return document.activeElement === this.#field;
  }

  focus(): void {
    this.canvas.focus({ preventScroll: true });
  }
}

export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    toast("This browser does not let the page copy. Select the link under Share, and copy that.");
    return false;
  }
}
