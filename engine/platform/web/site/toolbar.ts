// The buttons above the game.
import { nameOf } from "../page/disk.ts";
import { byId, download, element, messageOf, toast } from "../page/dom.ts";
import { type Description, USER } from "../page/engine.ts";
import { toggleFullScreen } from "../page/stage.ts";
import type { CodePane } from "./code_pane.ts";
import { showShare } from "./dialogs.ts";
import type { Incoming } from "./incoming.ts";
import type { Workspace } from "./workspace.ts";

// In less than this there is room for the code or the studio's panel, but not both.
const ROOM_FOR_BOTH = matchMedia("(min-width: 1240px)");
const ROOM_FOR_CODE = matchMedia("(min-width: 900px)");

type Action = () => unknown;

function listenToDivider(divider: HTMLElement): void {
  const place = (x: number) => {
    const percent = Math.min(Math.max((100 * x) / innerWidth, 20), 75);
    divider.ariaValueNow = percent.toFixed();
    byId("code").style.setProperty("--code-share", `${percent}%`);
  };
  const steps: Record<string, number> = { ArrowLeft: -40, ArrowRight: 40 };
  divider.onpointerdown = (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  };
  divider.onpointermove = (event) => divider.hasPointerCapture(event.pointerId) && place(event.clientX);
  divider.onkeydown = (event) => place(byId("code").offsetWidth + (steps[event.key] ?? 0));
}

export class Toolbar {
  readonly #workspace: Workspace;
  readonly #code: CodePane;
  readonly #incoming: Incoming;
  /** The Description.games that is being recorded. */
  #recording?: number;

  constructor(workspace: Workspace, code: CodePane, incoming: Incoming) {
    const { stage } = workspace;
    this.#workspace = workspace;
    this.#code = code;
    this.#incoming = incoming;
    stage.watchers.push((description) => this.#show(description));
    this.#bind(byId("show-code"), () => this.#toggleCode());
    this.#bind(byId("show-panel"), () => stage.command("tab"));
    this.#bind(byId("pause"), () => stage.command("p"));
    this.#bind(byId("restart"), () => stage.command("r"));
    this.#bind(byId("full-screen"), () => toggleFullScreen());
    byId("full-screen").hidden = !document.fullscreenEnabled;
    byId("show-share").onclick = () => this.#run(() => showShare(stage));
    byId("show-files").onclick = () => this.#showFiles();
    byId("add-file").onclick = () => incoming.pickToAdd();
    listenToDivider(byId("divider"));
    for (const dialog of document.querySelectorAll("dialog"))
      dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  }

  /** A click leaves the keyboard with the game, so that the space bar does not press the button again. */
  #bind(button: HTMLElement, action: Action): void {
    button.onmousedown = (event) => event.preventDefault();
    button.onclick = action;
  }

  async #run(action: Action): Promise<void> {
    try {
      await this.#code.applyIfNeeded();
      if (!this.#workspace.stage.description) throw new Error("No game is playing.");
      await action();
    } catch (problem) {
      toast(messageOf(problem));
    }
  }

  #show({ title, panel, paused }: Description): void {
    document.title = `${title} · Pipit`;
    byId("title").textContent = title;
    byId("show-panel").ariaPressed = String(panel);
    byId("pause").ariaPressed = String(paused);
    if (panel && !ROOM_FOR_BOTH.matches) this.showCode(false);
  }

  showCode(shown: boolean): void {
    byId("code").hidden = !shown;
    byId("show-code").ariaPressed = String(shown);
    if (shown) this.#code.load();
    else this.#code.applyIfNeeded();
  }

  /** A lesson has its own text beside the game, and a page that embeds one wants only the game. */
  showCodeIfRoom(): void {
    const { description } = this.#workspace.stage;
    const needsMending = !description && this.#workspace.files.length > 0;
    this.showCode(
      needsMending || (ROOM_FOR_CODE.matches && window === top && Boolean(description && !description.lesson)),
    );
  }

  #toggleCode(): void {
    const { stage } = this.#workspace;
    const shown = Boolean(byId("code").hidden);
    if (shown && stage.description?.panel && !ROOM_FOR_BOTH.matches) stage.command("tab");
    this.showCode(shown);
    if (shown) this.#code.showStepCode();
    else stage.focus();
  }

  #record(on: boolean): void {
    const { stage } = this.#workspace;
    stage.engine.attempt("record", on);
    stage.refresh();
    this.#recording = on ? stage.description?.games : undefined;
    if (on) toast("Recording. Stop it under Files.");
  }

  #fileActions(): [label: string, note: string, action: Action][] {
    const workspace = this.#workspace;
    const { stage } = workspace;
    const { disk } = stage.engine;
    const isRecording = this.#recording !== undefined && this.#recording === stage.description?.games;
    const open = () => this.#incoming.pickToOpen();
    return [
      ["Open a file", "A pack, script, level, recording, picture or sound", open],
      [
        "Download the game",
        "A pack, which Pipit on a desktop opens too",
        () => download(stage.fileName(".zip"), workspace.pack()),
      ],
      ["Download a screenshot", "F8", () => stage.command("f8")],
      ["Download a GIF", "Of the last seconds (F9)", () => stage.command("f9")],
      isRecording
        ? ["Stop and download the recording", "Drop it on Pipit to watch it", () => this.#record(false)]
        : ["Start a recording", "The game begins afresh", () => this.#record(true)],
      ...disk.list(`${USER}/levels`).map((path): [string, string, Action] => {
        return [`Download ${nameOf(path)}`, "A level of yours", () => download(nameOf(path), disk.read(path))];
      }),
    ];
  }

  #showFiles(): void {
    const dialog = byId<HTMLDialogElement>("files");
    const buttons = this.#fileActions().map(([label, note, action]) => {
      const onclick = () => {
        dialog.close();
        this.#workspace.stage.focus();
        this.#run(action);
      };
      return element("button", { onclick }, label, element("small", {}, note));
    });
    dialog.replaceChildren(element("div", {}, ...buttons));
    dialog.showModal();
  }
}
