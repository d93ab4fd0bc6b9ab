// Files and links that are dropped, pasted or picked.
import type { Bytes } from "../page/disk.ts";
import { element, messageOf, toast } from "../page/dom.ts";
import { Refusal } from "../page/engine.ts";
import { type CodePane, isMedia } from "./code_pane.ts";
import type { Workspace } from "./workspace.ts";

const MOST_MEGABYTES = 200;

interface Arrival {
  name: string;
  bytes: Bytes;
}

const complain = (problem: unknown) => toast(messageOf(problem));

async function read(file: File): Promise<Arrival> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Refusal(`${file.name} is past the limit of ${MOST_MEGABYTES} MB.`);
  const contents = await file.arrayBuffer().catch(() => undefined);
  if (!contents) throw new Refusal(`${file.name} cannot be read. If it is a folder, zip it first.`);
  return { name: file.name, bytes: new Uint8Array(contents) };
}

async function readAll(files: Iterable<File>): Promise<Arrival[]> {
  const arrivals = await Promise.all([...files].map((file) => read(file).catch(complain)));
  return arrivals.filter((arrival) => arrival !== undefined);
}

function pick(): Promise<Arrival[]> {
  const picker = element("input", { type: "file", multiple: true });
  picker.click();
  return new Promise((resolve) => {
    picker.onchange = () => resolve(readAll(picker.files ?? []));
  });
}

const isScript = (name: string) => /\.lua$/i.test(name);

function isGame({ name, bytes }: Arrival): boolean {
  if (!isScript(name)) return /\.zip$/i.test(name) || (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3);
  return (
    name === "main.lua" || /^\s*(local\s+\w+\s*=\s*)?(game|extends)\s*[({"']/m.test(new TextDecoder().decode(bytes))
  );
}

export class Incoming {
  readonly #workspace: Workspace;
  readonly #code: CodePane;
  readonly #visit: (folder: string) => Promise<void>;

  constructor(workspace: Workspace, code: CodePane, visit: (folder: string) => Promise<void>) {
    this.#workspace = workspace;
    this.#code = code;
    this.#visit = visit;
    addEventListener("dragover", (event) => this.#wants(event) && event.preventDefault());
    addEventListener("drop", (event) => this.#drop(event), true);
    addEventListener("paste", (event) => this.#paste(event));
  }

  async pickToOpen(): Promise<void> {
    await this.#takeAll(await pick());
  }

  async pickToAdd(): Promise<void> {
    for (const { name, bytes } of await pick()) await this.#code.add(name, bytes).catch(complain);
  }

  // A game comes first, so that the files that came with it join it.
  async #takeAll(arrivals: Arrival[]): Promise<void> {
    const games = arrivals.filter(isGame);
    for (const arrival of [...games, ...arrivals.filter((other) => !games.includes(other))])
      await this.#take(arrival).catch(complain);
  }

  /** A game becomes one of the visitor's own. Art and modules join the open game, and the studio gets the rest. */
  async #take(arrival: Arrival): Promise<void> {
    const { name, bytes } = arrival;
    const { stage, folder } = this.#workspace;
    const isOpen = Boolean(stage.description || folder);
    if (isGame(arrival) || (isScript(name) && !isOpen)) return this.#visit(this.#workspace.import(name, bytes));
    if (!isOpen) throw new Refusal(`Open a game first, and then give it ${name}.`);
    if (!stage.description) return this.#code.add(name, bytes);
    const path = `/tmp/${name}`;
    stage.engine.disk.write(path, bytes);
    if (stage.engine.call("offer_to_editor", path)) return;
    if (isScript(name) || isMedia(name)) return this.#code.add(name, bytes);
    await this.#fetchAllArt();
    stage.send({ kind: "drop_file", text: path });
  }

  // What the studio is given may open any game.
  #fetchAllArt(): Promise<unknown> {
    return this.#workspace.waitFor(this.#workspace.shipped.fetchAll());
  }

  #wants(event: DragEvent): boolean {
    return event.dataTransfer?.types.includes("Files") || event.target === this.#workspace.stage.canvas;
  }

  async #drop(event: DragEvent): Promise<void> {
    const { dataTransfer } = event;
    if (!dataTransfer || !this.#wants(event)) return;
    event.preventDefault();
    event.stopPropagation(); // or the editor would insert the file's text
    if (dataTransfer.files.length > 0) return this.#takeAll(await readAll(dataTransfer.files));
    const text = dataTransfer.getData("text");
    await this.#fetchAllArt();
    this.#workspace.stage.send({ kind: "drop_text", text });
  }

  async #paste(event: ClipboardEvent): Promise<void> {
    const { stage } = this.#workspace;
    if (!stage.description || !(stage.isTyping || document.activeElement === stage.canvas)) return;
    const text = event.clipboardData?.getData("text") ?? "";
    event.preventDefault();
    if (!stage.isTyping) await this.#fetchAllArt();
    stage.paste(text);
  }
}
