// An exported game: the engine and the game's files are both inside the page.
import { byId, messageOf, showMessage } from "./dom.ts";
import { offerToPage } from "./embedding.ts";
import { fromBase64 } from "./engine.ts";
import { Reader } from "./reader.ts";
import { Stage } from "./stage.ts";
import { Storage } from "./storage.ts";

const ATTACHMENT = "/game.zip";

let stage: Stage | undefined;

const embedded = (id: string) => fromBase64(byId(id).textContent);

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

// The engine starts while the browser is still reading the game, which comes after this script.
async function start(): Promise<void> {
  // A host may put each upload at a new address, so the saves go by the title.
  const storage = new Storage(`pipit game: ${document.title}`);
  const created = await Stage.create(embedded("engine"));
  const { engine } = created;
  stage = created;
  await Promise.all([storage.mount(engine.disk), parsed]);
  engine.disk.write(ATTACHMENT, embedded("game"));
  new Reader(created);
  await created.play(() => engine.attempt("open_export", ATTACHMENT));
  created.focus();
  addEventListener("paste", (event) => created.paste(event.clipboardData?.getData("text") ?? ""));
}

const started = start();
started.catch((problem) => showMessage("The game cannot start", messageOf(problem)));
offerToPage(() => stage, started);
