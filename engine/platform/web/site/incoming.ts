// Files and links that are dropped, pasted or picked.
import type { Bytes } from "../page/disk.ts";
import { element, messageOf, toast } from "../page/dom.ts";
import { Refusal } from "../page/engine.ts";
import { type CodePane, isMedia } from "./code_pane.ts";
import { addressOfOwn } from "./gallery.ts";
import type { Workspace } from "./workspace.ts";

const MOST_MEGABYTES = 200;

async function bytesOf(file: File): Promise<Bytes> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Refusal(`${file.name} is past the limit of ${MOST_MEGABYTES} MB.`);
  const contents = await file.arrayBuffer().catch(() => undefined);
  if (!contents) throw new Refusal(`${file.name} cannot be read. If it is a folder, zip it first.`);
  return new Uint8Array(contents);
}

async function eachFile(files: File[], take: (name: string, bytes: Bytes) => Promise<void>): Promise<void> {
  for (const file of files)
    try {
      await take(file.name, await bytesOf(file));
    } catch (problem) {
      toast(messageOf(problem));
    }
}

export function pickFiles(take: (name: string, bytes: Bytes) => Promise<void>): void {
  const picker = element("input", { type: "file", multiple: true });
  picker.onchange = () => eachFile([...(picker.files ?? [])], take);
  picker.click();
}

const isPack = (bytes: Bytes) => bytes[0] === 0x50 && bytes[1] === 0x4b;
const declaresGame = (bytes: Bytes) =>
  /^\s*(local\s+\w+\s*=\s*)?(game|extends)\s*[({"']/m.test(new TextDecoder().decode(bytes));

/** A game becomes one of the visitor's own. Art and modules join the open game, and the studio gets the rest. */
export async function takeFile(workspace: Workspace, code: CodePane, name: string, bytes: Bytes): Promise<void> {
  const { stage, shipped } = workspace;
  const isScript = /\.lua$/i.test(name);
  if (isPack(bytes) || /\.zip$/i.test(name) || (isScript && (!stage.description || declaresGame(bytes)))) {
    location.hash = addressOfOwn(workspace.import(name, bytes));
    return;
  }
  if (!stage.description) throw new Refusal(`Open a game first, and then give it ${name}.`);
  const path = `/tmp/${name}`;
  stage.engine.disk.write(path, bytes);
  if (stage.engine.call("offer_to_editor", path)) return;
  if (isScript || isMedia(name)) return code.add(name, bytes);
  await workspace.waitFor(shipped.fetchAll());
  stage.send({ kind: "drop_file", text: path });
}

export function listenForDrops(workspace: Workspace, code: CodePane): void {
  const { stage, shipped } = workspace;
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const isForStage = (event: Event) => event.target === stage.canvas || event.target === document.body;
  addEventListener("dragover", (event) => (hasFiles(event) || isForStage(event)) && event.preventDefault());
  const drop = async (event: DragEvent) => {
    if (!hasFiles(event) && !isForStage(event)) return;
    event.preventDefault();
    event.stopPropagation(); // or the editor would insert the file's text
    const text = event.dataTransfer?.getData("text") ?? "";
    if (hasFiles(event))
      return eachFile([...(event.dataTransfer?.files ?? [])], (name, bytes) => takeFile(workspace, code, name, bytes));
    await workspace.waitFor(shipped.fetchAll());
    stage.send({ kind: "drop_text", text });
  };
  addEventListener("drop", drop, true);
  addEventListener("paste", async (event) => {
    if (!stage.description || !(stage.isTyping || document.activeElement === stage.canvas)) return;
    const text = event.clipboardData?.getData("text") ?? "";
    event.preventDefault();
    if (!stage.isTyping) await workspace.waitFor(shipped.fetchAll());
    stage.paste(text);
  });
}
