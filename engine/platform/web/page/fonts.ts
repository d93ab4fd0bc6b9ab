// Pipit's faces and a game's own fonts: their names, their measures, and letters without soft edges.
import type { Bytes } from "./disk.ts";

// In the order of Face in draw/list.h. The system's fonts fill in for other scripts.
const FACES = [
  [400, "Inter, system-ui, sans-serif"],
  [600, "Inter, system-ui, sans-serif"],
  [700, "Quicksand, system-ui, sans-serif"],
  [400, '"DejaVu Sans Mono", Menlo, Consolas, monospace'],
] as const;
export type Face = 0 | 1 | 2 | 3;

// Text is measured at this size, so that widths scale exactly.
const RULER = 128;
const OUTLINE_EMS = 0.08;
const MOST_REMEMBERED = 4000;
const MOST_PIXELS_KEPT = 4 << 20;
const WIDEST_LINE = 4096;

export const outlineWidth = (size: number) => Math.max(Math.round(size * OUTLINE_EMS), 1);

export function remembering<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value !== undefined) return value;
    if (known.size > MOST_REMEMBERED) known.clear();
    value = work(key);
    known.set(key, value);
    return value;
  };
}

export function unseenContext(width = 1, height = 1): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height);
  return canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
}

class Typeface {
  readonly css: (size: number) => string;
  /** These two are in ems. */
  readonly width = remembering((text: string) => this.#measure(text).width / RULER);
  readonly ascent = remembering((text: string) => this.#measure(text).actualBoundingBoxAscent / RULER);
  readonly #ruler = unseenContext();
  readonly #lines = new Map<string, OffscreenCanvas>();
  #pixelsKept = 0;

  constructor(weight: number, families: string) {
    this.css = (size) => `${weight} ${size}px ${families}`;
  }

  #measure(text: string): TextMetrics {
    this.#ruler.font = this.css(RULER); // not before now, when it has been loaded
    return this.#ruler.measureText(text);
  }

  // A pixel that is half covered is wholly inked, and any other is clear.
  #render(text: string, size: number, margin: number, color: string, outline: number): OffscreenCanvas {
    const width = Math.min(Math.ceil(this.width(text) * size) + 2 * margin, WIDEST_LINE);
    const context = unseenContext(width, 3 * margin);
    Object.assign(context, { font: this.css(size), lineWidth: 2 * outline, lineJoin: "round" });
    context.textRendering = "geometricPrecision";
    context.fillText(text, margin, 2 * margin);
    if (outline) context.strokeText(text, margin, 2 * margin);
    const image = context.getImageData(0, 0, width, 3 * margin);
    for (let i = 3; i < image.data.length; i += 4) image.data[i] = (image.data[i] as number) < 128 ? 0 : 255;
    context.putImageData(image, 0, 0);
    Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: color });
    context.fillRect(0, 0, width, 3 * margin);
    return context.canvas;
  }

  drawCrisp(on: CanvasDrawImage, text: string, x: number, baseline: number, size: number, color: string, edge: number) {
    const key = `${size} ${color} ${edge} ${text}`;
    const margin = Math.ceil(size * 0.7) + edge;
    let line = this.#lines.get(key);
    if (!line) {
      if (this.#pixelsKept > MOST_PIXELS_KEPT || this.#lines.size > MOST_REMEMBERED) this.#lines.clear();
      line = this.#render(text, size, margin, color, edge);
      this.#pixelsKept = (this.#lines.size && this.#pixelsKept) + line.width * line.height;
      this.#lines.set(key, line);
    }
    on.drawImage(line, x - margin, baseline - 2 * margin);
  }
}

export class Fonts {
  readonly #faces = FACES.map(([weight, families]) => new Typeface(weight, families));
  readonly #own = new Map<number, { file: FontFace; typeface: Typeface }>();
  readonly #decoded: (problem?: string) => void;
  #taken = 0;
  #generation = 0;
  /** Kept once every font so far has been loaded. */
  settled: Promise<unknown> = Promise.allSettled(
    this.#faces.slice(0, 3).map(({ css }) => document.fonts.load(css(16))),
  );

  constructor(decoded: (problem?: string) => void) {
    this.#decoded = decoded;
  }

  get(face: Face, own: number): Typeface {
    return this.#own.get(own)?.typeface ?? (this.#faces[face] as Typeface);
  }

  take(id: number, name: string, bytes: Bytes): void {
    const generation = this.#generation;
    const family = `own${++this.#taken}`;
    const keep = (file: FontFace) => {
      if (generation !== this.#generation) return;
      this.#drop(id);
      document.fonts.add(file);
      this.#own.set(id, { file, typeface: new Typeface(400, `${family}, ${FACES[0][1]}`) });
      this.#decoded();
    };
    const refuse = () => generation === this.#generation && this.#decoded(`${name}: the font is damaged`);
    const loading = new FontFace(family, bytes).load().then(keep, refuse);
    this.settled = this.settled.then(() => loading);
  }

  #drop(id: number): void {
    const own = this.#own.get(id);
    if (own) document.fonts.delete(own.file);
    this.#own.delete(id);
  }

  forget(): void {
    this.#generation++;
    for (const id of this.#own.keys()) this.#drop(id);
  }
}
