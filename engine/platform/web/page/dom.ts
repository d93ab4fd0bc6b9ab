// Building the page. Strings only ever become text, never markup.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const messageOf = (problem: unknown) => (problem instanceof Error ? problem.message : String(problem));

/** Shows a message in place of the game; with no heading, takes it away. */
export function showMessage(heading = "", detail = ""): void {
  byId("message").hidden = !heading;
  byId("message-heading").textContent = heading;
  byId("message-detail").textContent = detail;
}

const TOAST_MILLISECONDS = 6000;

/** Shows a line at the foot of the page, for a while or until it is dismissed. */
export function toast(text: string, lasting = false): void {
  const toasts = byId("toasts");
  if ([...toasts.children].some((other) => other.firstChild?.textContent === text)) return;
  const close = element("button", { ariaLabel: "Dismiss", onclick: () => line.remove() }, "×");
  const line = element("p", { className: lasting ? "alarm" : "" }, element("span", {}, text), close);
  toasts.append(line);
  if (!lasting) setTimeout(() => line.remove(), TOAST_MILLISECONDS);
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Letters and digits of any script, with dashes between. */
export function fileNameOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["game"];
  return [...words.join("-")].slice(0, 40).join("");
}
