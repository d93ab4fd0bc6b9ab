// Chromium, the site on a loopback address, and the desktop program beside them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import type { BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { launchChromium } from "../../engine/platform/web/tools/chromium.ts";
import { built, load, root } from "../../engine/platform/web/tools/packages.ts";
import { serve } from "../../engine/platform/web/tools/serve.ts";

export { load, root };

/** A piece of text on the canvas, and where it is in the page. */
interface Drawn {
  text: string;
  x: number;
  y: number;
}

declare global {
  interface Window {
    drawn: Drawn[];
    soundsStarted: number;
  }
}

export const siteFolder = join(built, "site");
const { server, address } = await serve(siteFolder);
const browser = await launchChromium();
const profiles: BrowserContext[] = [];
const problems: string[] = [];

export const site = address;
export const scratch = mkdtempSync(join(tmpdir(), "pipit-web."));
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

afterEach(async () => {
  for (const profile of profiles.splice(0)) await profile.close();
  assert.deepEqual(problems.splice(0), []);
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/** Runs the desktop program in the scratch folder. */
export function pipit(...words: string[]): string {
  const program = resolve(root, process.env.PIPIT_BUILD ?? "build", "pipit");
  const env = { ...process.env, XDG_DATA_HOME: join(scratch, "data"), SDL_AUDIODRIVER: "dummy" };
  return execFileSync(program, words, { cwd: scratch, env, encoding: "utf8", stdio: "pipe" });
}

// Notes the text of each frame, so that tests can read the canvas and find its widgets.
function watchCanvas(): void {
  const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
  const { start } = AudioBufferSourceNode.prototype;
  window.drawn = [];
  window.soundsStarted = 0;
  CanvasRenderingContext2D.prototype.fillRect = function (x, y, width, height) {
    if (this.fillStyle === "#000000" && width === this.canvas.width && height === this.canvas.height) window.drawn = [];
    fillRect.call(this, x, y, width, height);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const box = this.canvas.getBoundingClientRect();
    window.drawn.push({ text, x: box.left + x / devicePixelRatio, y: box.top + y / devicePixelRatio - 4 });
    fillText.call(this, text, x, y);
  };
  AudioBufferSourceNode.prototype.start = function () {
    window.soundsStarted += Number(this.context.state !== "closed");
    start.call(this);
  };
}

/** A browser that has never seen the site. An uncaught error, or a request to another site, fails the test. */
export async function freshProfile(options: BrowserContextOptions = {}): Promise<BrowserContext> {
  const profile = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
  profiles.push(profile);
  profile.setDefaultTimeout(Number(process.env.PATIENCE ?? 30) * 1000);
  await profile.addInitScript(watchCanvas);
  profile.on("weberror", (problem) => problems.push(String(problem.error().stack)));
  profile.on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(site)) problems.push(request.url());
  });
  return profile;
}

/** Opens an address of the site, such as "#flappy", without waiting for a game. */
export async function visit(where: string, profile?: BrowserContext): Promise<Page> {
  const page = await (profile ?? (await freshProfile())).newPage();
  await page.goto(new URL(where, site).href);
  return page;
}

export async function play(where: string, profile?: BrowserContext): Promise<Page> {
  const page = await visit(where, profile);
  await page.evaluate(() => window.pipit.ready);
  return page;
}

export const status = (page: Page) => page.evaluate(() => window.pipit.status());
export const drawnText = (page: Page) => page.evaluate(() => window.drawn.map(({ text }) => text).join("\n"));

export async function untilState(page: Page, state: string): Promise<void> {
  await page.waitForFunction((wanted) => window.pipit.status().state === wanted, state);
}

export async function untilTicksPass(page: Page, ticks: number): Promise<void> {
  const { tick } = await status(page);
  await page.waitForFunction((wanted) => window.pipit.status().tick >= wanted, tick + ticks);
}

/** Waits for the canvas to show text that matches, and gives the last such. */
export async function untilDrawn(page: Page, pattern: RegExp): Promise<Drawn> {
  const find = (source: string) => window.drawn.findLast(({ text }) => new RegExp(source).test(text));
  return (await (await page.waitForFunction(find, pattern.source)).jsonValue()) as Drawn;
}

export async function clickDrawn(page: Page, pattern: RegExp): Promise<void> {
  const { x, y } = await untilDrawn(page, pattern);
  await page.mouse.click(x + 3, y);
}

/** The value of a tunable, as a screen reader is told it. */
export const slider = (page: Page, name: string) => page.getByRole("slider", { name, exact: true });

export async function untilValue(page: Page, name: string, value: string): Promise<void> {
  await slider(page, name)
    .and(page.locator(`[aria-valuetext="${value}"], [aria-valuetext^="${value} "]`))
    .waitFor({ state: "attached" });
}

export const editor = (page: Page) => page.locator(".cm-content");

/** Finds some text in the editor, and types over it. */
export async function typeOver(page: Page, old: string, text: string): Promise<void> {
  await editor(page).click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("Control+f");
  await page.keyboard.press("Control+a");
  await page.keyboard.type(old);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await page.keyboard.insertText(text);
}

export async function untilCode(page: Page, text: string): Promise<void> {
  await editor(page).filter({ hasText: text }).waitFor();
}

/** Chooses from the Files menu. */
export async function chooseFromFiles(page: Page, item: string): Promise<void> {
  await page.getByRole("button", { name: "Files", exact: true }).click();
  await page.getByRole("button", { name: item }).click();
}

export async function downloaded(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download", { timeout: 90_000 }), action()]);
  const name = download.suggestedFilename();
  const path = join(scratch, name);
  await download.saveAs(path);
  return { name, path, bytes: readFileSync(path) };
}

/** Answers the file picker that the action brings up. */
export async function pick(page: Page, action: () => Promise<unknown>, name: string, contents: string | Buffer) {
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), action()]);
  await picker.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
}

/** Opens a script or a pack from the gallery, as a new game of the visitor's. */
export async function playFile(name: string, contents: string | Buffer, profile?: BrowserContext): Promise<Page> {
  const page = await visit("", profile);
  await page.getByRole("heading", { name: "Lessons" }).waitFor();
  await pick(page, () => page.getByRole("button", { name: "Open a file" }).click(), name, contents);
  await page.evaluate(() => window.pipit.ready.catch(() => {}));
  return page;
}

export async function sharedLink(page: Page): Promise<string> {
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByRole("textbox", { name: "The link" }).inputValue();
  await page.getByRole("button", { name: "Done" }).click();
  return link;
}

/** Waits until the browser's database has a file with that text in it, and gives its path. */
export async function untilStored(page: Page, text: string, database = "pipit"): Promise<string> {
  const find = ({ wanted, name }: { wanted: string; name: string }) =>
    new Promise<string | undefined>((resolve) => {
      const opening = indexedDB.open(name);
      opening.onsuccess = () => {
        const all = opening.result.transaction("files").objectStore("files").getAll();
        all.onsuccess = () =>
          resolve(all.result.find(({ bytes }) => new TextDecoder().decode(bytes).includes(wanted))?.path);
      };
    });
  for (;;) {
    const path = await page.evaluate(find, { wanted: text, name: database });
    if (path) return path;
  }
}

type Point = { x: number; y: number };

/** Gives a function that puts fingers on the screen, moves them, or with none lifts them. */
export async function touchScreen(page: Page) {
  const session = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: Point[]) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  async function swipe(from: Point, by: Point): Promise<void> {
    await touch("touchStart", from);
    for (const share of [0.25, 0.5, 0.75, 1])
      await touch("touchMove", { x: from.x + by.x * share, y: from.y + by.y * share });
    await touch("touchEnd");
  }
  return { touch, swipe };
}
