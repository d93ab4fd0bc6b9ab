// The drawing functions of page.h, on a 2D canvas.
import type { Memory } from "./engine.ts";
import { type Face, type Fonts, outlineWidth, remembering, unseenContext } from "./fonts.ts";
import type { Pictures } from "./pictures.ts";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

// In the order of Align in draw/list.h.
const ALIGNS = ["left", "center", "right"] as const;
type Align = 0 | 1 | 2;

const css = remembering((color: number) => `#${(color >>> 0).toString(16).padStart(8, "0")}`);

export function drawingImports(
  memory: Memory,
  canvas: HTMLCanvasElement,
  pictures: Pictures,
  fonts: Fonts,
  save: (png: Blob) => void,
) {
  const screen = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  const unseen = unseenContext();
  const small = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  let target: Context = screen;
  let context: Context = screen; // the target, or `small` while a pixelated game is drawn
  let grid = { x: 0, y: 0, zoom: 1 };
  let font = "";

  function saveCleanState(): void {
    context.lineCap = context.lineJoin = "round";
    context.textRendering = "geometricPrecision";
    context.save();
    font = "";
  }

  function enterGrid(width: number, height: number): void {
    if (small.canvas.width !== width || small.canvas.height !== height) Object.assign(small.canvas, { width, height });
    else small.clearRect(0, 0, width, height);
    context = small;
  }

  function leaveView(): void {
    context.restore();
    if (context === target) return;
    context = target;
    const { width, height } = small.canvas;
    context.imageSmoothingEnabled = false;
    context.drawImage(small.canvas, grid.x, grid.y, width * grid.zoom, height * grid.zoom);
  }

  function ink(top: number, bottom: number, color: number, bottomColor: number): string | CanvasGradient {
    if (color === bottomColor) return css(color);
    const gradient = context.createLinearGradient(0, top, 0, bottom);
    gradient.addColorStop(0, css(color));
    gradient.addColorStop(1, css(bottomColor));
    return gradient;
  }

  function finishPath(style: string | CanvasGradient, thickness: number): void {
    if (thickness) {
      context.strokeStyle = style;
      context.lineWidth = thickness;
      context.stroke();
    } else {
      context.fillStyle = style;
      context.fill();
    }
  }

  return {
    page_begin(onScreen: number, width: number, height: number) {
      context = target = onScreen ? screen : unseen;
      if (context.canvas.width !== width || context.canvas.height !== height)
        Object.assign(context.canvas, { width, height });
      context.fillStyle = "#000";
      context.fillRect(0, 0, width, height);
      saveCleanState();
    },

    page_clip(x: number, y: number, width: number, height: number, gridX: number, gridY: number, zoom: number) {
      leaveView();
      grid = { x: gridX, y: gridY, zoom };
      if (zoom > 1) enterGrid(Math.max(x + width, 1), Math.max(y + height, 1));
      saveCleanState();
      context.beginPath();
      context.rect(x, y, width, height);
      context.clip();
    },

    page_additive(on: number) {
      context.globalCompositeOperation = on ? "lighter" : "source-over";
    },

    page_end() {
      leaveView();
      pictures.endFrame();
    },

    page_rect(x: number, y: number, w: number, h: number, color: number, bottom: number, radius: number, edge: number) {
      const style = ink(y, y + h, color, bottom);
      if (!(radius > 0 || edge)) {
        context.fillStyle = style;
        context.fillRect(x, y, w, h);
        return;
      }
      context.beginPath();
      context.roundRect(x + edge / 2, y + edge / 2, w - edge, h - edge, Math.max(radius - edge / 2, 0));
      context.lineJoin = "miter";
      finishPath(style, edge);
      context.lineJoin = "round";
    },

    page_image(
      key: number,
      image: number,
      source: number,
      x: number,
      y: number,
      width: number,
      height: number,
      angle: number,
      tint: number,
      flipX: number,
      flipY: number,
      pixelated: number,
    ) {
      context.globalAlpha = (tint & 0xff) / 0xff;
      context.imageSmoothingEnabled = !pixelated;
      if (angle) {
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        context.setTransform(cos, sin, -sin, cos, x + width / 2, y + height / 2);
        [x, y] = [-width / 2, -height / 2];
      }
      const bitmap = pictures.find(key);
      if (bitmap) context.drawImage(bitmap, x, y);
      else {
        const pose = {
          image,
          source: [...memory.HEAPF32.subarray(source / 4, source / 4 + 4)] as [number, number, number, number],
          width,
          height,
          tint: tint >> 8 === -1 ? "" : css(tint | 0xff),
          flipX: Boolean(flipX),
          flipY: Boolean(flipY),
          pixelated: Boolean(pixelated),
        };
        pictures.draw(context, key, pose, x, y);
      }
      if (angle) context.resetTransform();
      context.globalAlpha = 1;
    },

    page_text(
      at: number,
      x: number,
      y: number,
      size: number,
      face: Face,
      own: number,
      crisp: number,
      align: Align,
      color: number,
      outline: number,
    ) {
      const text = memory.UTF8ToString(at);
      const typeface = fonts.get(face, own);
      const baseline = Math.round(y + (typeface.ascent("H") * size) / 2);
      if (crisp) {
        const left = Math.round(x - (typeface.width(text) * size * align) / 2);
        if (outline & 0xff) typeface.drawCrisp(context, text, left, baseline, size, css(outline), outlineWidth(size));
        typeface.drawCrisp(context, text, left, baseline, size, css(color), 0);
        return;
      }
      const wanted = typeface.css(Math.round(size * 16) / 16);
      if (font !== wanted) context.font = font = wanted;
      context.textAlign = ALIGNS[align];
      if (outline & 0xff) {
        context.strokeStyle = css(outline);
        context.lineWidth = 2 * outlineWidth(size);
        context.strokeText(text, Math.round(x), baseline);
      }
      context.fillStyle = css(color);
      context.fillText(text, Math.round(x), baseline);
    },

    page_path(points: number, count: number, color: number, thickness: number) {
      const numbers = memory.HEAPF32.subarray(points / 4, points / 4 + 2 * count);
      context.beginPath();
      for (let i = 0; i < numbers.length; i += 2) context.lineTo(numbers[i] as number, numbers[i + 1] as number);
      // A line that goes nowhere is a dot.
      context.lineTo((numbers.at(-2) as number) + 0.01, numbers.at(-1) as number);
      finishPath(css(color), thickness);
    },

    page_save_picture() {
      unseen.canvas.convertToBlob().then(save);
    },

    page_read_pixels(address: number) {
      const { data } = unseen.getImageData(0, 0, unseen.canvas.width, unseen.canvas.height);
      const pixels = new Uint32Array(data.buffer);
      const swapped = (pixel: number) => (pixel & 0xff00ff00) | ((pixel & 0xff) << 16) | ((pixel >>> 16) & 0xff);
      const heap = memory.HEAPU32;
      for (let i = 0; i < pixels.length; i++) heap[address / 4 + i] = swapped(pixels[i] as number);
    },

    page_text_width: (text: number, length: number, face: Face, own: number) =>
      fonts.get(face, own).width(length ? memory.UTF8ToString(text, length) : ""),

    page_image_size(id: number, size: number) {
      const image = pictures.get(id);
      if (image) memory.HEAPF32.set([image.width, image.height], size / 4);
    },
  };
}
