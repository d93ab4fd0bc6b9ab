// The games themselves: the same as on the desktop, with the studio, by keys, mouse and touch.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import * as t from "./support.ts";

const shipped: { name: string; title: string }[] = JSON.parse(t.pipit("list", "--json")).games;

function record(...words: string[]): string {
  t.pipit("sim", ...words, "--seed", "7", "--record", "recording.json");
  return readFileSync(join(t.scratch, "recording.json"), "utf8");
}

test("every shipped game opens from the gallery, and a native recording of it verifies", async () => {
  const page = await t.visit("", await t.freshProfile({ viewport: { width: 600, height: 500 } }));
  for (const { name, title } of shipped) {
    await page.locator(`#shelves a[href="#${name}"]`).click();
    await page.getByRole("heading", { name: title, exact: true, level: 1 }).waitFor();
    await page.evaluate(
      (recording) => window.pipit.verify(recording),
      record(name, "--ticks", "600", ...(name.startsWith("lessons/") ? [] : ["--bot", "every:23"])),
    );
    assert.equal(await page.getByRole("alert").innerText(), "", name);
    await page.goBack();
  }
});

test("Doodle's rigid bodies end as they do natively, and its editor saves a level that downloads", async () => {
  const page = await t.play("#doodle");
  const level = join(t.root, "assets/levels/siege.json");
  const points: number[] = JSON.parse(readFileSync(level, "utf8")).solution.flat();
  const moves = points.flatMap((x, i) => (i % 2 ? [] : [`${i + 2} pointer ${x} ${points[i + 1]}`]));
  writeFileSync(
    join(t.scratch, "line.txt"),
    [moves[0], "2 pen down", ...moves.slice(1), `${points.length + 2} pen up`].join("\n"),
  );
  const recording = record("doodle", "--level", level, "--input", "line.txt", "--ticks", "500");
  await page.evaluate((text) => window.pipit.verify(text), recording);

  await t.clickDrawn(page, /^Make a level$/);
  const [chick, hole] = [
    { x: 808, y: 697 },
    { x: 852, y: 697 },
  ];
  for (const { x, y } of [chick, { x: 900, y: 500 }, hole, { x: 1050, y: 250 }]) {
    await t.untilTicksPass(page, 5);
    await page.mouse.click(x, y);
  }
  await t.untilTicksPass(page, 5);
  await page.keyboard.press("Control+s");
  await page.locator("#typing:focus").waitFor();
  await page.keyboard.press("Control+a");
  await page.keyboard.type("größe.json");
  await page.keyboard.press("Enter");
  await t.untilStored(page, '"chick"');
  const saved = await t.downloaded(page, () => t.chooseFromFiles(page, "Download größe.json"));
  assert.match(t.pipit("sim", "doodle", "--level", saved.path, "--ticks", "1"), /^1 tick/);
});

test("a stored recording verifies, and one of 0.1.0 or a tampered one says why not", async () => {
  const page = await t.play("#flappy");
  const verify = (text: string) => page.evaluate((recording) => window.pipit.verify(recording), text);
  const sample = (name: string) => readFileSync(join(t.root, "tests/samples", name), "utf8");
  await verify(sample("recording-2.json"));
  await assert.rejects(verify(sample("recording-1.json")), /plays to its end/);
  const tampered = record("flappy", "--ticks", "300", "--bot", "expert").replaceAll("0.42", "0.43");
  await assert.rejects(verify(tampered), /differs/);
});

test("a recording made in the browser verifies on the desktop", async () => {
  const page = await t.play("#flappy");
  await t.chooseFromFiles(page, "Start a recording");
  await page.keyboard.press("Space");
  await t.untilState(page, "playing");
  await page.evaluate(() => window.pipit.set("gravity", 0.2));
  await t.untilTicksPass(page, 30);
  const { path } = await t.downloaded(page, () => t.chooseFromFiles(page, "Stop and download"));
  assert.match(t.pipit("replay", path, "--verify"), /^verified \d\d+ ticks/);
});

test("the studio rewinds, and its lab plays rounds while the game goes on", async () => {
  const page = await t.play("#flappy");
  await t.untilTicksPass(page, 70);
  await page.keyboard.press("p");
  const { tick } = await t.status(page);
  await page.keyboard.press(",");
  assert.equal((await t.status(page)).tick, tick - 1);
  await page.keyboard.press("p");
  await page.keyboard.press("Tab");
  await t.clickDrawn(page, /^Lab$/);
  await t.untilDrawn(page, /\d+ rounds/);
  await t.untilTicksPass(page, 10);
});

test("the Lab tab searches for what can be reached while the game goes on", async () => {
  const page = await t.play("#platformer");
  await page.keyboard.press("Tab");
  await t.clickDrawn(page, /^Lab$/);
  await t.untilDrawn(page, /^1 of 1 things reached here/);
  await t.untilTicksPass(page, 10);
});

test("the game menu opens another game, whose art was not yet here", async () => {
  const page = await t.play("#flappy");
  await page.keyboard.press("Escape");
  await page.locator('#canvas[aria-busy="false"]').waitFor();
  await t.clickDrawn(page, /^Volley$/);
  await page.getByRole("heading", { name: "Volley" }).waitFor();
  await page.getByRole("textbox", { name: "The code of volley.lua" }).waitFor();
});

test("a hidden tab pauses the round until the next press", async () => {
  const page = await t.play("#flappy");
  await page.evaluate(() => window.pipit.set("invincible", true));
  await page.keyboard.press("Space");
  await t.untilState(page, "playing");
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await t.untilDrawn(page, /^Paused/);
  await page.keyboard.press("Space");
  await t.untilTicksPass(page, 5);
});

test("on a phone the panel lies below the game, scrolls under a finger, and its sliders slide", async () => {
  const page = await t.play("#flappy", await t.freshProfile(t.PHONE));
  const { swipe } = await t.touchScreen(page);
  await page.getByRole("button", { name: "Tune" }).tap();
  const gravity = await t.untilDrawn(page, /^gravity$/);
  assert.ok(gravity.x < 40 && gravity.y > 400);
  await swipe({ x: 160, y: gravity.y }, { x: 0, y: -180 });
  const gap = await t.untilDrawn(page, /^gap_start$/);
  await t.untilValue(page, "gravity", "0.42");
  await swipe({ x: 200, y: gap.y }, { x: 185, y: 0 });
  await t.untilValue(page, "gap start", "400");
});

test("a lesson works by finger, and by keyboard for a screen reader", async () => {
  const phone = await t.play("#lessons/gravity", await t.freshProfile(t.PHONE));
  const onward = await t.untilDrawn(phone, /^(Next|Show the answer)$/);
  await phone.touchscreen.tap(onward.x + 5, onward.y);
  await phone.touchscreen.tap(onward.x + 5, onward.y);
  await t.untilDrawn(phone, /^[23] \/ \d/);

  const page = await t.play("#lessons/gravity");
  await page.getByText(/^Step 1 of \d/).waitFor({ state: "attached" });
  const next = page.getByRole("button", { name: /^(Next|Show the answer)$/ });
  while (!(await next.evaluate((button) => button === document.activeElement))) await page.keyboard.press("Shift+Tab");
  while ((await page.getByRole("slider").count()) === 0) await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  const before = await page.locator(":focus").getAttribute("aria-valuetext");
  await page.keyboard.press("ArrowRight");
  await page.locator(`:focus[aria-valuetext]:not([aria-valuetext="${before}"])`).waitFor();
});

test("the site plays from a folder on disk, after less than 1.5 MB", async () => {
  const profile = await t.freshProfile();
  const paths = new Set<string>();
  profile.on("request", (request) => request.url().startsWith("file:") && paths.add(new URL(request.url()).pathname));
  const page = await t.visit(pathToFileURL(join(t.siteFolder, "index.html")).href, profile);
  await page.getByRole("link", { name: "Play and change Flappy" }).click();
  await t.untilTicksPass(await page.evaluate(() => window.pipit.ready).then(() => page), 1);
  const needed = [...paths].filter((path) => !path.endsWith("editor.js"));
  const bytes = needed.reduce((sum, path) => sum + gzipSync(readFileSync(decodeURIComponent(path))).length, 0);
  assert.ok(bytes < 1.5e6, `${bytes} bytes`);
});

test("a browser that is too old is told so", async () => {
  const profile = await t.freshProfile();
  await profile.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  await (await t.visit("", profile)).getByRole("heading", { name: "This browser is too old for Pipit" }).waitFor();
});

test("art that cannot be fetched is reported", async () => {
  const profile = await t.freshProfile();
  await profile.route("**/assets-flappy.js*", (route) => route.abort());
  await (await t.visit("#flappy", profile)).locator("#message", { hasText: "Check the connection" }).waitFor();
});
