// A visitor's work: kept in the browser, and taken out of it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as t from "./support.ts";

test("work is there after a reload, even what was typed and never tried", async () => {
  const page = await t.play("#flappy");
  await t.typeOver(page, "0.42", "0.125");
  await t.untilStored(page, "0.125");
  await page.reload();
  await t.untilValue(page, "gravity", "0.125");
  await t.untilCode(page, '"gravity", 0.125');
});

test("work is in the gallery after its tab has crashed, until it is deleted", async () => {
  const profile = await t.freshProfile();
  const first = await t.play("#flappy", profile);
  await t.typeOver(first, "0.42", "0.125");
  await t.untilStored(first, "0.125");
  (await profile.newCDPSession(first)).send("Page.crash").catch(() => {});
  await first.waitForEvent("crash");
  const page = await t.visit("", profile);
  await page.getByRole("link", { name: /my-flappy/ }).click();
  await t.untilValue(page, "gravity", "0.125");
  await page.goBack();
  await page.getByRole("button", { name: "Delete my-flappy" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByRole("heading", { name: "Your games" }).waitFor({ state: "detached" });
});

test("two tabs that change one shipped game get a copy each, and two on one copy see each other", async () => {
  const profile = await t.freshProfile();
  const [first, second] = [await t.play("#flappy", profile), await t.play("#flappy", profile)];
  await t.typeOver(first, "0.42", "0.111");
  await t.untilStored(first, "0.111");
  await t.typeOver(second, "0.42", "0.222");
  assert.notEqual(await t.untilStored(first, "0.222"), await t.untilStored(first, "0.111"));
  await second.goto(`${t.site}#my/my-flappy`);
  await t.untilCode(second, "0.111");
  await t.typeOver(second, "-7.6", "-3.33");
  await t.untilCode(first, "-3.33");
});

test("when two tabs change a file unknown to each other, both versions are kept", async () => {
  const profile = await t.freshProfile();
  await profile.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  const first = await t.playFile("both.lua", "game { title = 'Both' } -- before", profile);
  await t.untilStored(first, "before");
  const second = await t.play("#my/both", profile);
  await t.typeOver(first, "before", "from the first");
  await t.untilStored(first, "from the first");
  await t.typeOver(second, "before", "from the second");
  await second.getByText("Another tab changed main.lua too.").waitFor();
  assert.match(await t.untilStored(second, "from the first"), /main-other-tab-\d+\.lua$/);
  assert.match(await t.untilStored(second, "from the second"), /main\.lua$/);
});

test("blocked storage is reported, and the work can still be downloaded", async () => {
  const profile = await t.freshProfile();
  await profile.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const page = await t.play("#flappy", profile);
  await t.typeOver(page, "0.42", "0.125");
  await page.getByText(/storage is blocked.*not being kept/).waitFor();
  const { path } = await t.downloaded(page, () => t.chooseFromFiles(page, "Download the game"));
  assert.match(t.pipit("sim", path, "--ticks", "1"), /^1 tick/);
});

test("full storage is reported, and the work is stored once there is room", async () => {
  const page = await t.play("#flappy");
  const session = await page.context().newCDPSession(page);
  const origin = new URL(t.site).origin;
  await page.evaluate(() => navigator.storage.estimate());
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const noise = Buffer.from(crypto.getRandomValues(new Uint8Array(60_000))).toString("base64");
  await t.pick(page, () => page.getByRole("button", { name: "Add a picture" }).click(), "notes.txt", `notes ${noise}`);
  await page.getByText(/storage is full.*not being kept/).waitFor();
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await t.untilStored(page, "notes ");
});

test("a game goes to the desktop as a pack, and comes back as one", async () => {
  const page = await t.play("#flappy");
  await t.typeOver(page, "0.42", "0.25");
  const { name, path } = await t.downloaded(page, () => t.chooseFromFiles(page, "Download the game"));
  assert.equal(name, "flappy.zip");
  writeFileSync(join(t.scratch, "flaps.txt"), "1 flap\n30 flap\n");
  const run = (...game: string[]) => t.pipit("sim", ...game, "--ticks", "60", "--input", "flaps.txt");
  assert.equal(run(path), run("flappy", "--set", "gravity=0.25"));

  t.pipit("new", "dusk", "--from", "night");
  t.pipit("set", "dusk", "gravity=0.6");
  t.pipit("pack", "dusk", "-o", "dusk.zip");
  const other = await t.playFile("dusk.zip", readFileSync(join(t.scratch, "dusk.zip")));
  await t.untilValue(other, "gravity", "0.6");
  await t.untilCode(other, 'extends("night"');
});

test("a damaged pack is refused by name", async () => {
  const page = await t.play("#flappy");
  await t.pick(page, () => t.chooseFromFiles(page, "Open a file"), "cut.zip", "PK\x03\x04 and no more");
  await page.locator("#toasts", { hasText: "cut.zip" }).waitFor();
  await t.untilTicksPass(page, 5);
});

test("screenshots, GIFs and spreadsheets download", async () => {
  const page = await t.play("#lessons/gravity", await t.freshProfile({ viewport: { width: 1000, height: 640 } }));
  await t.untilDrawn(page, /^1 \/ \d/);
  const picture = await t.downloaded(page, () => page.keyboard.press("F8"));
  assert.equal(picture.bytes.toString("latin1", 1, 4), "PNG");
  assert.ok(picture.bytes.length > 5000);
  const film = await t.downloaded(page, () => page.keyboard.press("F9"));
  assert.equal(film.bytes.toString("latin1", 0, 6), "GIF89a");
  assert.ok(film.bytes.length > 5000);
  await page.keyboard.press("Tab");
  await t.clickDrawn(page, /^Measure$/);
  const sheet = await t.downloaded(page, () => t.clickDrawn(page, /CSV/));
  assert.match(sheet.name, /\.csv$/);
  assert.match(sheet.bytes.toString(), /time/);
});
