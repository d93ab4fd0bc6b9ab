// Links, and games that are exported as one file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContext } from "playwright-core";
import * as t from "./support.ts";

const HOSTILE = `</script><img src=x onerror="window.harmed = true">`;

const counter = (title: string) => `game { title = [[${title}]], size = { 400, 400 } }
local count = saved("count") or 0
action("add", { "space" })
on("add", function() count = count + 1; save("count", count) end)
on("draw", function() draw.text("count " .. count, 20, 20) end)
`;

function codeOf(script: string): string {
  writeFileSync(join(t.scratch, "shared.lua"), script);
  return t.pipit("share", "shared.lua").trim();
}

async function playExport(words: string[], profile?: BrowserContext) {
  t.pipit("export", ...words, "--for", "web", "-o", "game.html");
  return t.play(pathToFileURL(join(t.scratch, "game.html")).href, profile);
}

test("a link brings values and edited code to a fresh profile, and its QR picture holds it", async () => {
  const page = await t.play("#night");
  await t.typeOver(page, '"Night', '"Dusk');
  await page.keyboard.press("Control+s");
  await page.evaluate(() => window.pipit.set("jump", -9.4));
  const link = await t.sharedLink(page);
  await page.waitForURL(link);
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("img", { name: "QR" }).screenshot({ path: join(t.scratch, "qr.png") });
  const scan = execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", join(t.scratch, "qr.png")], {
    encoding: "utf8",
  });
  assert.equal(scan.trim(), link);

  const other = await t.play(link);
  await other.getByRole("heading", { name: /^Dusk/ }).waitFor();
  await t.untilValue(other, "jump", "-9.4");
  assert.match(t.pipit("sim", link, "--ticks", "1"), /^1 tick/);
});

test("the address follows a lesson's step", async () => {
  const page = await t.play("#lessons/gravity");
  while ((await page.getByText(/^Step 3 of/).count()) === 0) {
    await page.keyboard.press("PageDown");
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await page.waitForURL(await t.sharedLink(page));
  await t.untilDrawn(await t.play(page.url()), /^3 \/ \d/);
});

test("a code of 0.1.0 opens, and one that was cut off says so", async () => {
  const code = readFileSync(join(t.root, "tests/samples/share-1.txt"), "utf8").match(/pipit1\S+/)?.[0] ?? "";
  await t.untilTicksPass(await t.play(`#${code}`), 1);
  for (const where of [code.slice(0, -9), "flapy", "%E0%A4%A", "my/nothing"]) {
    const page = await t.visit(`#${where}`);
    await page.getByRole("heading", { name: "This game cannot start" }).waitFor();
    assert.notEqual(await page.locator("#message-detail").innerText(), "");
  }
});

test("a stranger's script stays text, has saves of its own, and replaces none of the visitor's work", async () => {
  const profile = await t.freshProfile();
  const own = await t.playFile("counter.lua", counter("Counter"), profile);
  await own.keyboard.press("Space");
  await t.untilDrawn(own, /^count 1$/);

  await own.goto(`${t.site}#${codeOf(`${counter("Counter")}-- a stranger's`)}`);
  await t.untilCode(own, "a stranger's");
  await t.untilDrawn(own, /^count 0$/);
  await t.typeOver(own, "a stranger's", "changed");
  await own.getByRole("button", { name: "Play it" }).click();
  await own.getByText("Kept in this browser as my-counter.").waitFor();
  await own.goto(`${t.site}#my/counter`);
  await t.untilDrawn(own, /^count 1$/);

  const page = await t.play(
    `#${codeOf(`${counter(HOSTILE)}on("add", function() error([[${HOSTILE}]]) end)`)}`,
    profile,
  );
  await page.keyboard.press("Space");
  await page.locator("#code-state", { hasText: HOSTILE }).waitFor();
  assert.equal(await page.locator("#title").innerText(), HOSTILE);
  assert.equal(await page.evaluate(() => "harmed" in window), false);
});

test("a game with a picture of its own is pointed to export", async () => {
  const page = await t.playFile(
    "art.lua",
    'game { title = "Art" } on("draw", function() draw.image("a.png", 9, 9) end)',
  );
  const picture = readFileSync(join(t.root, "assets/icon.png"));
  await t.pick(page, () => page.getByRole("button", { name: "Add a picture" }).click(), "a.png", picture);
  await page.getByRole("img", { name: "a.png" }).waitFor();
  await page.getByRole("button", { name: "Share" }).click();
  await page.locator("#share", { hasText: "pipit export" }).waitFor();
});

test("an exported game plays from disk on a phone, sharply and with sound, in either orientation", async () => {
  const page = await playExport(["flappy"], await t.freshProfile({ ...t.PHONE, offline: true }));
  const canvasSize = () => page.locator("canvas").evaluate(({ width, height }: HTMLCanvasElement) => [width, height]);
  assert.equal(await page.title(), "Flappy");
  assert.deepEqual(await canvasSize(), [780, 1688]);
  assert.equal(await page.evaluate(() => window.soundsStarted), 0);
  await page.touchscreen.tap(200, 400);
  await t.untilState(page, "playing");
  await page.waitForFunction(() => window.soundsStarted > 0);
  await page.setViewportSize({ width: 844, height: 390 });
  await page.waitForFunction(() => document.querySelector("canvas")?.width === 1688);
  assert.deepEqual(await canvasSize(), [1688, 780]);
});

test("an export has a pause menu and no studio, unless it was made with one", async () => {
  const page = await playExport(["flappy"]);
  await page.keyboard.press("Tab");
  await page.locator("#canvas").focus();
  await t.untilTicksPass(page, 3);
  assert.doesNotMatch(await t.drawnText(page), /gravity/);
  await page.keyboard.press("Escape");
  await t.untilDrawn(page, /^Restart/);
  assert.doesNotMatch(await t.drawnText(page), /Quit/);

  const withStudio = await playExport(["flappy", "--studio"]);
  await withStudio.keyboard.press("Tab");
  await t.untilDrawn(withStudio, /^gravity$/);
  await t.untilDrawn(await playExport(["lessons/gravity"]), /^1 \/ \d/);
});

test("a game with only keys gets buttons on a phone, and an export keeps its saves", async () => {
  writeFileSync(join(t.scratch, "counter.lua"), counter(HOSTILE));
  const page = await playExport(["counter.lua"], await t.freshProfile(t.PHONE));
  assert.equal(await page.title(), HOSTILE);
  const button = await t.untilDrawn(page, /^Add$/);
  await page.touchscreen.tap(button.x, button.y);
  await t.untilDrawn(page, /^count 1$/);
  await t.untilStored(page, '"count"', `pipit game: ${HOSTILE}`);
  await page.reload();
  await t.untilDrawn(page, /^count 1$/);
});

test("another page embeds a game and drives it, even in a sandboxed frame", async () => {
  const page = await t.visit("NOTICES.txt");
  await page.setContent(`<iframe src="./#flappy" width=500 height=500></iframe>`);
  const drive = async () => {
    const { pipit } = (document.querySelector("iframe") as HTMLIFrameElement).contentWindow as Window;
    await pipit.ready;
    pipit.set("invincible", true);
    pipit.press("flap");
    while (pipit.status().state !== "playing") await new Promise(requestAnimationFrame);
    pipit.set("gravty", 1);
  };
  await assert.rejects(page.evaluate(drive), /gravty.*gravity/);

  await page.setContent(`<iframe sandbox="allow-scripts" src="./#flappy" width=500 height=500></iframe>`);
  const frame = page.frames()[1];
  await frame?.evaluate(() => window.pipit.ready);
  await page.mouse.click(250, 300);
  assert.ok(await frame?.waitForFunction(() => window.pipit.status().state === "playing"));
});
