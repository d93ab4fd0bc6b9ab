// The code beside the game.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import * as t from "./support.ts";

const FALLING = `game { title = "Falling", size = { 400, 400 } }
local ticks = 0
on("tick", function() ticks = ticks + 1 end)
on("draw", function() draw.text("ticks " .. ticks, 20, 20) end)
`;

/** The ticks from one real press of the space bar until the bird is on the ground. */
async function ticksAloft(page: Page): Promise<number> {
  await page.getByRole("button", { name: "Restart" }).click();
  await page.locator("#canvas").focus();
  await page.keyboard.press("Space");
  await t.untilState(page, "playing");
  const began = await t.status(page);
  await page.waitForFunction(() => window.pipit.status().state !== "playing");
  return (await t.status(page)).tick - began.tick;
}

test("a visitor goes from the gallery to Flappy, changes its gravity in the source, and feels it", async () => {
  const page = await t.visit("");
  await page.getByRole("link", { name: /^Flappy / }).click();
  await page.evaluate(() => window.pipit.ready);
  const heavy = await ticksAloft(page);
  await t.typeOver(page, "0.42", "0.09");
  await page.keyboard.press("Control+s");
  await t.untilDrawn(page, /gravity 0.42 → 0.09/);
  assert.ok((await ticksAloft(page)) > 1.5 * heavy);
});

test("the first edit of a shipped game is swapped in mid-flight", async () => {
  const page = await t.play("#flappy");
  await page.evaluate(() => window.pipit.set("invincible", true));
  await page.keyboard.press("Space");
  await page.waitForFunction(() => window.pipit.status().score >= 1);
  await t.typeOver(page, "0.42", "0.3");
  const before = await t.status(page);
  await page.keyboard.press("F5");
  await t.untilValue(page, "gravity", "0.3");
  assert.deepEqual(await t.status(page), before);
  await page.locator("#canvas").click();
  await t.untilTicksPass(page, 5);
  assert.equal((await t.status(page)).state, "playing");
});

test("the first edit of a link's script keeps what play has made of its variables", async () => {
  const link = await t.sharedLink(await t.playFile("falling.lua", FALLING));
  const page = await t.play(link);
  await t.untilDrawn(page, /^ticks [6-9]\d$|^ticks \d{3}/);
  await page.keyboard.press("p");
  const { text } = await t.untilDrawn(page, /^ticks/);
  await t.typeOver(page, '"ticks "', '"so far "');
  await page.keyboard.press("Control+s");
  assert.equal((await t.untilDrawn(page, /^so far/)).text, `so far ${(await t.status(page)).tick}`, text);
});

test("a new game starts from nothing, and is the visitor's own", async () => {
  const page = await t.visit("");
  await page.getByRole("heading", { name: "Lessons" }).waitFor();
  await page.getByRole("button", { name: "Start a new game" }).click();
  await page.getByText("Kept in this browser as my-game.").waitFor();
  await t.untilCode(page, 'game { title = "my-game"');
  await t.untilTicksPass(page, 5);
});

test("files that are dropped together make one game", async () => {
  const page = await t.play("#flappy");
  const files = {
    "words.lua": 'return "dropped"',
    "main.lua": `local words = require "words"\n${FALLING.replace('"ticks "', "words")}`,
  };
  const dataTransfer = await page.evaluateHandle((texts) => {
    const carried = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) carried.items.add(new File([text], name));
    return carried;
  }, files);
  await page.dispatchEvent("#canvas", "drop", { dataTransfer });
  await t.untilDrawn(page, /^dropped\d+/);
  await page.getByRole("link", { name: "Pipit" }).click();
  await page.getByRole("button", { name: "Delete my-game" }).waitFor();
  assert.equal(await page.locator("#shelves button").count(), 1);
});

test("saving a slider rewrites its literal in the editor, and leaves the shipped game alone", async () => {
  const page = await t.play("#flappy");
  await page.keyboard.press("Tab");
  const label = await t.untilDrawn(page, /^gravity$/);
  await page.mouse.move(label.x + 150, label.y);
  await page.mouse.down();
  await page.mouse.move(1360, label.y, { steps: 3 });
  await page.mouse.up();
  await t.untilValue(page, "gravity", "1.5");
  await page.keyboard.press("Control+s");
  await t.untilCode(page, 'tunable("gravity", 1.5,');
  await page.getByText("Kept in this browser as my-flappy.").waitFor();
  await page.goto(`${t.site}#flappy`);
  await t.untilValue(page, "gravity", "0.42");
});

test("an error is marked on its line while the old script plays on", async () => {
  const page = await t.playFile("falling.lua", FALLING);
  await t.typeOver(page, "ticks + 1", "ticks + + 1");
  await page.keyboard.press("Control+s");
  assert.match(await page.locator(".cm-lintRange-error").first().locator("..").innerText(), /^on\("tick"/);
  await page.locator("#code-state", { hasText: "main.lua:3:" }).waitFor();
  await t.typeOver(page, "+ + 1", "+ 2");
  await page.keyboard.press("Control+s");
  await page.locator(".cm-lintRange-error").first().waitFor({ state: "detached" });
});

test("a game that cannot load says why, and can be mended in the editor", async () => {
  const page = await t.playFile("broken.lua", FALLING.replace("local ticks = 0", "local ticks = = 0"));
  await page.locator("#message", { hasText: "main.lua:2:" }).waitFor();
  await t.typeOver(page, "= = 0", "= 0");
  await page.keyboard.press("Control+s");
  await t.untilDrawn(page, /^ticks \d+/);
});

test("a script that takes all the memory or all the stack is stopped, and the page goes on", async () => {
  const runaways = [
    "local all = {} while true do all[#all + 1] = ('x'):rep(1e6) .. #all end",
    "local function deeper() return 1 + deeper() end deeper()",
    "local function deeper() return ('a'):gsub('a', deeper) end deeper()",
    "assert(load('return ' .. ('('):rep(1e4)))",
    "local _ = ('a'):rep(3000):find('.-.-.-b')",
  ];
  const page = await t.playFile("falling.lua", FALLING);
  for (const runaway of runaways) {
    await t.editor(page).fill(`${FALLING}on("tick", function() ${runaway} end)`);
    await page.keyboard.press("Control+s");
    await page.locator("#code-state.faulty", { hasText: "main.lua:5:" }).waitFor();
    await t.editor(page).fill(FALLING);
    await page.keyboard.press("Control+s");
    await t.untilTicksPass(page, 2);
  }
});

test("an endless loop is stopped and named", async () => {
  const page = await t.playFile("falling.lua", FALLING);
  await t.typeOver(page, "ticks = ticks + 1", "while true do end");
  await page.getByRole("button", { name: "Play it" }).click();
  await page.locator("#code-state", { hasText: /main.lua:3: .*(second|loop)/ }).waitFor();
});

test("the editor opens at the lines that a lesson's step shows, and the step shows an edit to them", async () => {
  const lesson = `${FALLING}${"--\n".repeat(200)}-- The idea\nlocal idea = 41\n\nlesson { { code = "The idea" } }\n`;
  const page = await t.playFile("lesson.lua", lesson);
  await t.untilDrawn(page, /^local idea = 41$/);
  await page.locator("#show-code").click();
  await page.locator(".cm-activeLine", { hasText: "local idea = 41" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("5");
  await page.keyboard.press("Control+s");
  await t.untilDrawn(page, /^local idea = 415$/);
});

test("completion and help come from the annotations", async () => {
  const page = await t.playFile("falling.lua", FALLING);
  await t.editor(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("draw.cir");
  await page.getByRole("option", { name: /draw\.circle/ }).waitFor();
  await page.getByText("Draws a circle whose centre is at").waitFor();
  await page.keyboard.press("Escape");
  await t.editor(page).getByText("draw.text").hover();
  await page.getByText("Draws text in any language.").waitFor();
});

test("a module, a picked picture and Pipit's own art join a game in play", async () => {
  const page = await t.playFile("falling.lua", FALLING);
  await page.getByRole("button", { name: "New file" }).click();
  await page.keyboard.type("words");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "The code of words.lua" }).click();
  await page.keyboard.insertText('return "你好 مرحبا"');
  const picture = readFileSync(`${t.root}/assets/icon.png`);
  await t.pick(page, () => page.getByRole("button", { name: "Add a picture" }).click(), "mine.png", picture);
  await page.getByRole("img", { name: "mine.png" }).waitFor();
  await page.getByRole("button", { name: "main.lua" }).click();
  const drawing = 'draw.image("mine.png", 200, 200) draw.image("night/bird.png", 9, 9) draw.text(words, 0, 99)';
  await t.typeOver(
    page,
    "local ticks = 0",
    `local ticks, words = 0, require "words"\non("draw", function() ${drawing} end)`,
  );
  await page.keyboard.press("Control+Enter");
  await t.untilDrawn(page, /你好 مرحبا/);
  await page.waitForFunction(() => {
    const canvas = document.getElementById("canvas") as HTMLCanvasElement;
    const [, , blue = 0] = canvas.getContext("2d")?.getImageData(canvas.width / 2, canvas.height / 4, 1, 1).data ?? [];
    return blue > 200; // the sky in the picture
  });
  await t.untilTicksPass(page, 5);
});

test("a script saved with a byte-order mark and Windows line ends keeps its line ends", async () => {
  const page = await t.playFile("falling.lua", `\uFEFF${FALLING.replaceAll("\n", "\r\n")}`);
  await t.typeOver(page, "+ 1", "+ 2");
  const { path } = await t.downloaded(page, () => t.chooseFromFiles(page, "Download the game"));
  const files = t.load("fflate").unzipSync(readFileSync(path));
  assert.equal(new TextDecoder().decode(files["main.lua"]), FALLING.replace("+ 1", "+ 2").replaceAll("\n", "\r\n"));
});
