// The browser version beside love.js, as a Markdown table. `PEERS=FOLDER engine/platform/web/check bench`
// runs it, and docs/performance.md has the method. ONLY chooses among size, play, slow and memory.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Browser, Page } from "playwright-core";
import { launchChromium } from "../../engine/platform/web/tools/chromium.ts";
import { built, load, root } from "../../engine/platform/web/tools/packages.ts";
import { serve } from "../../engine/platform/web/tools/serve.ts";

declare global {
  interface Window {
    firstFrame?: number;
    frameCount: number;
  }
}

const RUNS = Number(process.env.RUNS ?? 5);
const SECONDS = 3;
const work = join(built, "bench");
const program = resolve(root, process.env.PIPIT_BUILD ?? "build", "pipit");

const env = { ...process.env, XDG_DATA_HOME: join(work, "data") };
const run = (command: string, ...words: string[]) => execFileSync(command, words, { cwd: work, env, encoding: "utf8" });
const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] as number;
const gzipped = (...paths: string[]) => paths.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
const figure = (number: number, unit: string) => `${Number(number.toPrecision(3))} ${unit}`;

function compare(what: string, unit: string, own: number, peer: number): void {
  row(what, figure(own, unit), `love.js ${figure(peer, unit)}`, `${(peer / own).toFixed(1)}×`, "2×");
}

function makeLoveSite(): void {
  if (!process.env.PEERS) throw new Error("set PEERS to the folder that holds love/flappy");
  const folder = resolve(process.env.PEERS, "love/flappy");
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
  writeFileSync(join(work, "flappy.love"), load("fflate").zipSync(files));
  run("npm", "install", "--prefix", work, "--no-save", "--ignore-scripts", "--silent", "love.js@11.4.1");
  run("node", "node_modules/love.js/index.js", "-c", "-t", "Flappy", "flappy.love", "love");
}

// The first frame is over at the animation frame after the first thing is drawn.
function watchFrames(): void {
  window.frameCount = 0;
  let drew = false;
  const drawers = [
    [WebGLRenderingContext.prototype, "drawElements"],
    [WebGLRenderingContext.prototype, "drawArrays"],
    [CanvasRenderingContext2D.prototype, "drawImage"],
  ] as unknown as [Record<string, (...values: unknown[]) => void>, string][];
  for (const [prototype, name] of drawers) {
    const draw = prototype[name];
    prototype[name] = function (...values) {
      drew = true;
      Object.assign(prototype, { [name]: draw });
      draw?.apply(this, values);
    };
  }
  requestAnimationFrame(function count() {
    if (drew) window.firstFrame ??= performance.now();
    window.frameCount++;
    requestAnimationFrame(count);
  });
}

async function processesOf(browser: Browser) {
  return (await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo")).processInfo;
}

async function cpuSeconds(browser: Browser): Promise<number> {
  return (await processesOf(browser)).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

async function inFreshBrowser<Result>(
  width: number,
  height: number,
  measure: (page: Page, browser: Browser) => Result,
) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width, height } });
    await page.addInitScript(watchFrames);
    await sleep(1000); // until the browser has finished starting
    return await measure(page, browser);
  } finally {
    await browser.close();
  }
}

/** Presses the space bar twice a second, and counts the frames. */
async function playFor(page: Page, seconds: number): Promise<{ frames: number; rate: number }> {
  const look = () => page.evaluate(() => [window.frameCount, performance.now()] as const);
  const [before, began] = await look();
  for (let press = 0; press < 2 * seconds; press++) await Promise.all([page.keyboard.press("Space"), sleep(500)]);
  const [after, ended] = await look();
  return { frames: after - before, rate: (1000 * (after - before)) / (ended - began) };
}

function measurePlay(address: string) {
  return inFreshBrowser(480, 720, async (page, browser) => {
    await page.goto(address, { waitUntil: "commit" });
    const first = (await (
      await page.waitForFunction(() => window.firstFrame, null, { polling: 250 })
    ).jsonValue()) as number;
    await page.mouse.click(240, 400);
    await playFor(page, 1);
    const before = await cpuSeconds(browser);
    const { frames } = await playFor(page, SECONDS);
    return { first, cpu: (1000 * ((await cpuSeconds(browser)) - before)) / frames };
  });
}

mkdirSync(work, { recursive: true });
const { server, address } = await serve(built);
const site = `${address}site/`;

const GROUPS = {
  async size() {
    makeLoveSite();
    const peer = gzipped(join(work, "love/love.js"), join(work, "love/love.wasm"));
    compare("engine and fonts, gzipped", "MB", gzipped(join(built, "site/player.html")) / 1e6, peer / 1e6);
    await inFreshBrowser(600, 800, async (page) => {
      const paths = new Set<string>();
      page.on("request", (request) => request.url().startsWith(site) && paths.add(new URL(request.url()).pathname));
      await page.goto(`${site}index.html#flappy`);
      await page.evaluate(() => window.pipit.ready);
      const bytes = gzipped(...[...paths].map((path) => join(built, path)));
      row("the site until Flappy plays, gzipped", figure(bytes / 1e6, "MB"), "", "", "under 1.5 MB");
    });
  },

  async play() {
    makeLoveSite();
    run(program, "export", "flappy", "--for", "web", "-o", "flappy.html");
    const pairs = [];
    for (let i = 0; i < RUNS; i++)
      pairs.push({
        own: await measurePlay(`${address}bench/flappy.html`),
        peer: await measurePlay(`${address}bench/love/`),
      });
    for (const [what, key] of [
      ["address to first frame", "first"],
      ["Flappy frame, CPU of all processes", "cpu"],
    ] as const)
      compare(what, "ms", median(pairs.map(({ own }) => own[key])), median(pairs.map(({ peer }) => peer[key])));
  },

  async slow() {
    const games: { name: string }[] = JSON.parse(run(program, "list", "--json")).games;
    const rates = await inFreshBrowser(1366, 768, async (page) => {
      await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
      const found = [];
      for (const { name } of games) {
        await page.goto(`${site}?${found.length}#${name}`);
        await page.evaluate(() => window.pipit.ready);
        await playFor(page, 2);
        found.push({ name, rate: (await playFor(page, SECONDS)).rate });
        console.error(name, found.at(-1)?.rate.toFixed(1));
      }
      return found.sort((a, b) => a.rate - b.rate);
    });
    const [worst] = rates as [(typeof rates)[number]];
    row(
      "games on a quarter of the CPU, median",
      figure(median(rates.map(({ rate }) => rate)), "frames/s"),
      "",
      "",
      "60",
    );
    row(`the slowest of them (${worst.name})`, figure(worst.rate, "frames/s"), "", "", "60");
  },

  async memory() {
    await inFreshBrowser(1366, 768, async (page, browser) => {
      await page.goto(`${site}#flappy`);
      await page.evaluate(() => window.pipit.ready);
      await page.keyboard.press("Tab");
      await playFor(page, 15);
      const megabytes = (await processesOf(browser))
        .filter(({ type }) => type === "renderer")
        .map(
          ({ id }) =>
            Number(readFileSync(`/proc/${id}/smaps_rollup`, "utf8").match(/Private_Dirty: +(\d+)/)?.[1]) / 1024,
        );
      row(
        "Flappy with the studio and editor, the tab's memory",
        figure(Math.max(...megabytes), "MiB"),
        "",
        "",
        "under 100 MB",
      );
    });
  },
};

row("work", "Pipit", "peer", "ratio", "target");
row("---", "---", "---", "---", "---");
for (const [name, measure] of Object.entries(GROUPS)) if ((process.env.ONLY ?? name).includes(name)) await measure();
server.close();
