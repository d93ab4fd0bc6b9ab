// From an exported lesson to the teacher's table.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import * as t from "./support.ts";

const PUPILS = [
  { name: "Pupil A", sentence: "Level", choice: /Further$/, number: "29,4", speed: 22, verdict: /^You did it!$/ },
  { name: "Pupil É", sentence: "=1+1", choice: /Just as far$/, number: "58.8", speed: 18, verdict: /^Not yet$/ },
  { name: "学生", sentence: "<b>0</b>", choice: /Just as far$/, number: "60 m", speed: 22.5, verdict: /^You did it!$/ },
];

async function turnTo(page: Page, step: number, pages: number): Promise<void> {
  for (let turned = 0; turned < pages; turned++) await page.keyboard.press("PageDown");
  await t.untilDrawn(page, new RegExp(`^${step} / `));
}

async function fillIn(page: Page, field: RegExp, text: string): Promise<void> {
  await t.clickDrawn(page, field);
  await page.locator("#typing:focus").waitFor({ state: "attached" });
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

async function answerAs(pupil: (typeof PUPILS)[number], lesson: string): Promise<string> {
  const page = await t.play(lesson, await t.freshProfile({ offline: true }));
  await turnTo(page, 2, 1);
  await fillIn(page, /^Your answer$/, pupil.sentence);
  await turnTo(page, 3, 2);
  await t.clickDrawn(page, pupil.choice);
  await turnTo(page, 4, 2);
  await fillIn(page, /^Your answer$/, pupil.number);
  await turnTo(page, 6, 4);
  await page.evaluate((speed) => window.pipit.set("speed", speed), pupil.speed);
  await t.untilDrawn(page, pupil.verdict);
  const { name } = await t.downloaded(page, () => fillIn(page, /^Your name$/, pupil.name));
  await page.close();
  return name;
}

test("three pupils answer an exported lesson, and their answers are in the teacher's table", async () => {
  t.pipit("export", "lessons/projectile", "--for", "web", "-o", "lesson.html");
  const files = [];
  for (const pupil of PUPILS) files.push(await answerAs(pupil, pathToFileURL(join(t.scratch, "lesson.html")).href));
  assert.equal(files[0], "projectiles.Pupil-A.answers.json");
  const table = t.pipit("answers", "lessons/projectile", ...files, "--csv", "class.csv");
  assert.match(table, /^Pupil A +Level +Further +29\.4 +won$/m);
  assert.match(table, /^Pupil É +=1\+1 +Just as far +58\.8 +not won$/m);
  assert.match(table, /^学生 +<b>0<\/b> +Just as far +60 +won$/m);
  assert.match(readFileSync(join(t.scratch, "class.csv"), "utf8"), /^Pupil É,'=1\+1,.*,not won,45,18,0,/m);
});
