// The site: the gallery, or whichever game the address names after its #.
//
//     #flappy, #lessons/gravity   a shipped game
//     #pipit2-...                 a share code
//     #my/NAME                    one of the visitor's own games
//
// While a game plays, the address is kept as a link to it as it stands. The history entry also names
// the visitor's own folder, so that reloading opens that rather than the link's copy of it.
import { nameOf } from "../page/disk.ts";
import { byId, messageOf, showMessage } from "../page/dom.ts";
import { offerToPage } from "../page/embedding.ts";
import { Reader } from "../page/reader.ts";
import { Stage } from "../page/stage.ts";
import { GAMES, Storage } from "../page/storage.ts";
import { CodePane } from "./code_pane.ts";
import { addressOfOwn, showGallery } from "./gallery.ts";
import { Incoming } from "./incoming.ts";
import { fetchData, Shipped } from "./shipped.ts";
import { Toolbar } from "./toolbar.ts";
import { Workspace } from "./workspace.ts";

const ADDRESS_MILLISECONDS = 400;

let playing: Stage | undefined;
const firstFrame = { resolve: () => {}, reject: (_: unknown) => {} };

/** Mail and chat programs may have escaped some of it, and cut it off anywhere. */
function fragment(): string {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

class Site {
  readonly #workspace: Workspace;
  readonly #code: CodePane;
  readonly #toolbar: Toolbar;
  #visits = 0;
  /** The visit whose game is on the stage. Until it is the last one, the address is ahead of the game. */
  #arrived = 0;
  #addressTimer?: number;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#code = new CodePane(workspace);
    const incoming = new Incoming(workspace, this.#code, (folder) => this.#visitOwn(folder));
    this.#toolbar = new Toolbar(workspace, this.#code, incoming);
    new Reader(workspace.stage);
    workspace.watchers.push(() => this.#follow());
    addEventListener("popstate", () => this.visit());
    byId("open-file").onclick = () => incoming.pickToOpen();
    byId("new-game").onclick = () => this.#visitOwn(workspace.create());
  }

  #visitOwn(folder: string): Promise<void> {
    history.pushState({ folder }, "", addressOfOwn(folder));
    return this.visit();
  }

  #gameOfAddress(): string {
    const own: unknown = history.state?.folder;
    if (typeof own === "string" && this.#workspace.stage.engine.disk.has(own)) return own;
    return fragment().startsWith("my/") ? `${GAMES}/${nameOf(fragment())}` : fragment();
  }

  async visit(): Promise<void> {
    const workspace = this.#workspace;
    const visit = ++this.#visits;
    const game = this.#gameOfAddress();
    clearTimeout(this.#addressTimer);
    await workspace.close();
    this.#code.reset();
    document.body.dataset.view = game ? "game" : "gallery";
    document.title = "Pipit";
    byId("title").textContent = "";
    if (!game) return showGallery(workspace);
    this.#toolbar.showCode(false);
    const opened = await workspace.open(game);
    if (visit !== this.#visits) return;
    this.#arrived = visit;
    this.#follow();
    this.#toolbar.showCodeIfRoom();
    if (!opened) return firstFrame.reject(new Error(workspace.fault));
    if (window === top) workspace.stage.focus();
    firstFrame.resolve();
  }

  #follow(): void {
    const { folder, stage } = this.#workspace;
    clearTimeout(this.#addressTimer);
    if (document.body.dataset.view === "gallery") showGallery(this.#workspace);
    if (this.#arrived !== this.#visits || !stage.description || stage.description.isPlayback) return;
    if (folder !== history.state?.folder) this.#updateAddress();
    else this.#addressTimer = window.setTimeout(() => this.#updateAddress(), ADDRESS_MILLISECONDS);
  }

  #updateAddress(): void {
    const { folder, stage } = this.#workspace;
    const answer = stage.engine.ask("link", false);
    const hash = "link" in answer ? `#${answer.link.split("#").at(-1)}` : folder && addressOfOwn(folder);
    if (hash) history.replaceState({ folder }, "", hash);
  }
}

async function start(): Promise<void> {
  const storage = new Storage("pipit");
  const [engine, scripts] = await Promise.all([fetchData("engine"), fetchData("scripts")]);
  const stage = await Stage.create(engine, location.href.split("#")[0]);
  const shipped = new Shipped(stage.engine, scripts);
  await storage.mount(stage.engine.disk);
  playing = stage;
  await new Site(new Workspace(stage, shipped, storage)).visit();
}

document.body.dataset.view = location.hash.length > 1 ? "game" : "gallery";
offerToPage(() => playing, new Promise((resolve, reject) => Object.assign(firstFrame, { resolve, reject })));
start().catch((problem) => {
  document.body.dataset.view = "game";
  showMessage("Pipit cannot start", messageOf(problem));
  firstFrame.reject(problem);
});
