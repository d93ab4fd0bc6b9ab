// Questions, and the Share dialog. They are the page's own, since a frame may forbid the browser's.
import { byId, element } from "../page/dom.ts";
import { copyText, type Stage } from "../page/stage.ts";

/** Gives what was typed if there is a `suggestion`, and otherwise "". Gives undefined if it is turned down. */
export function ask(question: string, verb: string, suggestion?: string): Promise<string | undefined> {
  const dialog = byId<HTMLDialogElement>("ask");
  const answer = byId<HTMLInputElement>("ask-answer");
  byId("ask-question").textContent = question;
  byId("ask-yes").textContent = verb;
  byId("ask-no").onclick = () => dialog.close();
  Object.assign(answer, { hidden: suggestion === undefined, value: suggestion ?? "" });
  dialog.returnValue = "";
  dialog.showModal();
  answer.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? answer.value.trim() : undefined);
  });
}

function drawQr(squares: string): HTMLCanvasElement {
  const side = Math.sqrt(squares.length);
  const canvas = element("canvas", { width: side, height: side, role: "img", ariaLabel: "The link as a QR code" });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  for (const [index, square] of [...squares].entries()) {
    context.fillStyle = square === "1" ? "#000" : "#fff";
    context.fillRect(index % side, Math.floor(index / side), 1, 1);
  }
  return canvas;
}

const NO_QR = "This link is too long for a QR code.";
const EXPORT = "Under Files, it downloads as a pack, which opens on this site and in Pipit on a desktop.";

export function showShare(stage: Stage): void {
  const answer = stage.engine.ask("link", true);
  const field = byId<HTMLInputElement>("share-link");
  const copy = byId("share-copy");
  byId("share-offer").hidden = "refusal" in answer;
  if ("refusal" in answer)
    byId("share-picture").replaceChildren(element("p", {}, answer.refusal), element("p", {}, EXPORT));
  else {
    byId("share-picture").replaceChildren(answer.qr ? drawQr(answer.qr) : element("p", {}, NO_QR));
    field.value = answer.link;
    field.onfocus = () => field.select();
    copy.textContent = "Copy";
    copy.onclick = async () => {
      if (await copyText(answer.link)) copy.textContent = "Copied";
    };
  }
  byId<HTMLDialogElement>("share").showModal();
}
