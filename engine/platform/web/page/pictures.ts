// A game's images. One that is drawn again and again at one size is kept at that size, so that
// drawing it is a plain copy even where the browser has no GPU.
import type { Bytes } from "./disk.ts";

/** All that an image's pixels depend on, before it is turned and faded. */
export interface Pose {
  image: number;
  source: [x: number, y: number, width: number, height: number];
  width: number;
  height: number;
  /** A CSS colour, or "" for none. */
  tint: string;
  flipX: boolean;
  flipY: boolean;
  pixelated: boolean;
}

interface Kept {
  bitmap?: ImageBitmap;
  uses: number;
  frame: number;
}

const LANES = 6;
const USES_BEFORE_KEEPING = 3;
const FRAMES_KEPT_UNUSED = 120;
const MOST_PIXELS_EACH = 4 << 20;
const MOST_PIXELS_KEPT = 24 << 20;
const MOST_PIXELS_DECODED = 128e6;

const pixelsOf = (size?: { width: number; height: number }) => (size ? size.width * size.height : 0);

export class Pictures {
  readonly #images = new Map<number, ImageBitmap>();
  readonly #kept = new Map<number, Kept>();
  readonly #workshop = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  readonly #decoded: (problem?: string) => void;
  readonly #decoding: Promise<void>[] = [];
  #generation = 0;
  #frame = 0;
  #pixelsKept = 0;
  #pixelsDecoded = 0;

  constructor(decoded: (problem?: string) => void) {
    this.#decoded = decoded;
  }

  /** Kept once every image so far has been decoded. */
  get settled(): Promise<unknown> {
    return Promise.all(this.#decoding);
  }

  get(id: number): ImageBitmap | undefined {
    return this.#images.get(id);
  }

  // Any file could be huge once decoded, so each waits for the one that is LANES before it.
  take(id: number, name: string, bytes: Bytes): void {
    const generation = this.#generation;
    const before = this.#decoding.length < LANES ? undefined : this.#decoding.shift();
    const decode = async () => {
      await before;
      if (generation !== this.#generation) return;
      const problem = await this.#decode(id, new Blob([bytes]), generation);
      if (generation === this.#generation) this.#decoded(problem && `${name}: ${problem}`);
    };
    this.#decoding.push(decode());
  }

  async #decode(id: number, file: Blob, generation: number): Promise<string | undefined> {
    const others = this.#pixelsDecoded - pixelsOf(this.#images.get(id));
    if (others > MOST_PIXELS_DECODED) return "the game's images are past the limit of 128 million pixels in all";
    const image = await createImageBitmap(file).catch(() => undefined);
    if (!image) return "the image is damaged";
    if (generation !== this.#generation) return undefined;
    if (this.#images.has(id)) this.#dropUnusedFor(0);
    this.#pixelsDecoded += pixelsOf(image) - pixelsOf(this.#images.get(id));
    this.#images.set(id, image);
    return undefined;
  }

  forget(): void {
    this.#generation++;
    for (const image of this.#images.values()) image.close();
    this.#images.clear();
    this.#pixelsDecoded = 0;
    this.#dropUnusedFor(0);
  }

  #dropUnusedFor(frames: number): void {
    for (const [key, kept] of this.#kept) {
      if (this.#frame - kept.frame < frames) continue;
      this.#pixelsKept -= pixelsOf(kept.bitmap);
      kept.bitmap?.close();
      this.#kept.delete(key);
    }
  }

  endFrame(): void {
    if (this.#pixelsKept > MOST_PIXELS_KEPT) this.#dropUnusedFor(1);
    if (++this.#frame % FRAMES_KEPT_UNUSED === 0) this.#dropUnusedFor(FRAMES_KEPT_UNUSED);
  }

  /** The pose of that key, if it has been kept. */
  find(key: number): ImageBitmap | undefined {
    const kept = this.#kept.get(key);
    if (kept) kept.frame = this.#frame;
    return kept?.bitmap;
  }

  /** Draws a pose that `find` did not have, and keeps it if it has been wanted often enough. */
  draw(context: CanvasDrawImage & CanvasImageSmoothing, key: number, pose: Pose, x: number, y: number): void {
    const image = this.#images.get(pose.image);
    if (!image) return;
    const kept = this.#kept.get(key) ?? { uses: 0, frame: this.#frame };
    this.#kept.set(key, kept);
    const fits = pixelsOf(pose) <= MOST_PIXELS_EACH && this.#pixelsKept <= MOST_PIXELS_KEPT;
    const keeps = ++kept.uses >= USES_BEFORE_KEEPING && fits;
    if (!keeps && !pose.tint && !pose.flipX && !pose.flipY) {
      context.drawImage(image, ...pose.source, x, y, pose.width, pose.height);
      return;
    }
    const bitmap = this.#render(image, pose);
    context.drawImage(bitmap, x, y, pose.width, pose.height);
    if (keeps) kept.bitmap = bitmap;
    else bitmap.close();
    this.#pixelsKept += pixelsOf(kept.bitmap);
  }

  #render(image: ImageBitmap, pose: Pose): ImageBitmap {
    const context = this.#workshop;
    const shrink = Math.min(1, Math.sqrt(MOST_PIXELS_EACH / pixelsOf(pose)));
    const width = Math.ceil(Math.min(pose.width * shrink, 8192));
    const height = Math.ceil(Math.min(pose.height * shrink, 8192));
    Object.assign(context.canvas, { width, height });
    context.imageSmoothingEnabled = !pose.pixelated;
    context.imageSmoothingQuality = "medium";
    context.setTransform(
      pose.flipX ? -1 : 1,
      0,
      0,
      pose.flipY ? -1 : 1,
      pose.flipX ? width : 0,
      pose.flipY ? height : 0,
    );
    context.drawImage(image, ...pose.source, 0, 0, width, height);
    if (pose.tint) {
      context.globalCompositeOperation = "multiply";
      context.fillStyle = pose.tint;
      context.fillRect(0, 0, width, height);
      context.globalCompositeOperation = "destination-in";
      context.drawImage(image, ...pose.source, 0, 0, width, height);
    }
    return context.canvas.transferToImageBitmap();
  }
}
