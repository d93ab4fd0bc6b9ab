// A game's own font, its pixel grid and its typed text, in the page.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import * as t from "./support.ts";

const GAME = `game { size = { 100, 80 }, pixelated = true, background = "#000080" }
action("done", { "enter" })
state("naming", {
  enter = function() game.text = "" end,
  done = function() if game.text == "Pré" then go "named" end end,
  draw = function()
    draw.text("H", 10, 20, { font = "own.ttf", size = 8 })
    draw.rect(50.3, 50.3, 3, 2, { color = "#f00", additive = true })
  end,
})
state("named", {})`;

function countPixels(page: Page, color: number[]): Promise<number> {
  return page.evaluate((wanted) => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(0, 0, 640, 400);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) count += Number(wanted.every((part, at) => data[i + at] === part));
    return count;
  }, color);
}

test("an exported game has its font on its pixel grid, adds light, and takes text after a click", async () => {
  mkdirSync(join(t.scratch, "own"));
  writeFileSync(join(t.scratch, "own/main.lua"), GAME);
  copyFileSync(join(t.root, "scripts/ember/ember.ttf"), join(t.scratch, "own/own.ttf"));
  t.pipit("export", "own", "--for", "web", "-o", "own.html");
  const profile = await t.freshProfile({ viewport: { width: 640, height: 430 } });
  const page = await t.play(pathToFileURL(join(t.scratch, "own.html")).href, profile);
  await t.untilTicksPass(page, 2);
  assert.equal(await countPixels(page, [255, 255, 255]), 14 * 25);
  assert.equal(await countPixels(page, [255, 0, 128]), 6 * 25);
  await page.mouse.click(300, 200);
  await page.keyboard.type("Prx");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText("é");
  await page.keyboard.press("Enter");
  await t.untilState(page, "named");
});
