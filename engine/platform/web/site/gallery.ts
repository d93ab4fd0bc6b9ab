// The shelves of games and lessons.
import { nameOf, stemOf } from "../page/disk.ts";
import { byId, element } from "../page/dom.ts";
import type { Listing } from "../page/engine.ts";
import { ask } from "./dialogs.ts";
import { ownFolderOf, type Workspace } from "./workspace.ts";

const SHELVES = [
  ["own", "Your games", "Kept in this browser."],
  ["games", "Games", "Play one, then change its code or drag its sliders while it runs."],
  ["lessons", "Lessons", "Guess, then see. Any step can be sent to a class as a link."],
  ["variants", "Variants", "Each is a few lines on top of another game."],
] as const;

export const addressOfOwn = (folder: string) => `#my/${encodeURIComponent(nameOf(folder))}`;

/** A game of the visitor's has the picture of the one that it came from. */
function coverOf({ name, script, base, title }: Listing): HTMLElement {
  const guesses = [name, stemOf(script), `lessons/${stemOf(script)}`, title.toLowerCase(), base];
  const cover = guesses.find((guess) => COVERS.includes(guess));
  if (!cover) return element("span", { className: "cover", ariaHidden: "true" }, [...title][0] ?? "");
  return element("img", { className: "cover", loading: "lazy", alt: "", src: `covers/${cover}.jpg` });
}

function cardOf(listing: Listing, workspace: Workspace): HTMLElement {
  const folder = ownFolderOf(listing.script);
  const href = folder ? addressOfOwn(folder) : `#${listing.name}`;
  const summary = element("p", {}, folder ? nameOf(folder) : listing.summary);
  const card = element("li", {}, element("a", { href }, coverOf(listing), element("h3", {}, listing.title), summary));
  if (!folder) return card;
  const onclick = async () => {
    if ((await ask(`Delete ${nameOf(folder)}? This cannot be undone.`, "Delete")) !== undefined)
      workspace.remove(folder);
  };
  card.append(element("button", { ariaLabel: `Delete ${nameOf(folder)}`, title: "Delete", onclick }, "×"));
  return card;
}

export function showGallery(workspace: Workspace): void {
  const { games } = workspace.stage.engine.ask("catalogue");
  const listings = games.filter((game) => game.shelf !== "own" || ownFolderOf(game.script));
  const shelves = SHELVES.flatMap(([shelf, heading, note]) => {
    const cards = listings.filter((game) => game.shelf === shelf).map((game) => cardOf(game, workspace));
    const parts = [element("h2", {}, heading), element("p", {}, note), element("ul", {}, ...cards)];
    return cards.length ? [element("section", {}, ...parts)] : [];
  });
  byId("shelves").replaceChildren(...shelves);
}
