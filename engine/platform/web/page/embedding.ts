// window.pipit, by which another page drives the game.
import type { Status } from "./engine.ts";
import type { Stage } from "./stage.ts";

export interface Pipit {
  /** Kept after the first frame, and broken if the game cannot start. */
  ready: Promise<void>;
  status(): Status;
  set(name: string, value: number | boolean | string): void;
  press(action: string): void;
  /** Plays a recording unseen, and throws if it does not come out as it was recorded. */
  verify(recording: string): void;
}

declare global {
  interface Window {
    pipit: Pipit;
  }
}

export function offerToPage(stage: () => Stage | undefined, ready: Promise<void>): void {
  function engine() {
    const present = stage();
    if (!present?.description) throw new Error("no game is playing; wait for pipit.ready");
    return present.engine;
  }

  ready.catch(() => {}); // the page shows why, whether or not anyone waits
  window.pipit = {
    ready,
    status: () => engine().ask("status"),
    set: (name, value) => engine().attempt("set", String(name), String(value)),
    press: (action) => engine().attempt("press", String(action)),
    verify(recording) {
      engine().disk.write("/tmp/recording.json", new TextEncoder().encode(recording));
      engine().attempt("verify", "/tmp/recording.json");
    },
  };
}
