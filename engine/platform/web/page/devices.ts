// Turns what the browser says of the keyboard, mouse, touch screen and gamepads into the studio's events.
import type { EventKind } from "./engine.ts";

export interface StudioEvent {
  kind: EventKind;
  /** As sim/button.c names it. */
  button?: string;
  character?: number;
  modifiers?: number;
  repeat?: boolean;
  x?: number;
  y?: number;
  wheel?: number;
  finger?: number;
  text?: string;
}

type Send = (event: StudioEvent) => void;

export const CTRL = 1;
const SHIFT = 2;
const ALT = 4;

function modifiersOf(event: KeyboardEvent | MouseEvent): number {
  return (event.ctrlKey || event.metaKey ? CTRL : 0) | (event.shiftKey ? SHIFT : 0) | (event.altKey ? ALT : 0);
}

// Keyboard.

// biome-ignore format: a table
const KEY_NAMES: Record<string, string> = {
  Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\", Semicolon: ";", Quote: "'",
  Backquote: "`", Comma: ",", Period: ".", Slash: "/", PageUp: "page_up", PageDown: "page_down",
  ControlLeft: "left_ctrl", ShiftLeft: "left_shift", AltLeft: "left_alt",
  ControlRight: "right_ctrl", ShiftRight: "right_shift", AltRight: "right_alt",
};

function keyName(code: string): string {
  const plain = code.replace(/^(Key|Digit|Arrow)/, "").replace(/^Numpad/, "keypad_");
  return KEY_NAMES[code] ?? plain.toLowerCase();
}

/** Whether the browser should have the key as well. Shift+Tab is the way out for a keyboard. */
function isBrowsers(event: KeyboardEvent, hasStudio: boolean): boolean {
  if (event.ctrlKey || event.metaKey) return !hasStudio || !/^[acfosyz]$/i.test(event.key);
  if (event.key === "Tab") return event.shiftKey || !hasStudio;
  return event.altKey || event.key === "F12" || (!hasStudio && /^F([1-9]|10)$/.test(event.key));
}

function keyEvent(kind: EventKind, event: KeyboardEvent): StudioEvent {
  const character = [...event.key].length === 1 ? event.key.toLowerCase().codePointAt(0) : 0;
  return {
    kind,
    button: keyName(event.code || event.key),
    character,
    modifiers: modifiersOf(event),
    repeat: event.repeat,
  };
}

/** `field` has the focus while the studio wants text, which brings up a phone's keyboard. */
export function listenToKeys(canvas: HTMLElement, field: HTMLInputElement, hasStudio: () => boolean, send: Send): void {
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (canvas.offsetParent === null || ![canvas, field, document.body].includes(target) || event.isComposing) return;
    const shortcut = event.ctrlKey || event.metaKey;
    if ((event.key === "Tab" && event.shiftKey) || (shortcut && event.key === "v")) return;
    const types = target === field && !shortcut && [...event.key].length === 1;
    if (!types && !isBrowsers(event, hasStudio())) event.preventDefault();
    send(keyEvent("down", event));
  });
  addEventListener("keyup", (event) => send(keyEvent("up", event)));
  const takeText = () => {
    if (field.value) send({ kind: "text", text: field.value });
    field.value = "";
  };
  field.addEventListener("input", (event) => event.isComposing || takeText());
  field.addEventListener("compositionupdate", (event) => send({ kind: "compose", text: event.data }));
  field.addEventListener("compositionend", () => {
    send({ kind: "compose" });
    takeText();
  });
}

// Mouse and touch.

// By their bits in MouseEvent.buttons.
const MOUSE_BUTTONS = ["mouse_left", "mouse_right", "mouse_middle"];
const PIXELS_A_NOTCH = 100;
const LINES_A_NOTCH = 3;

export function listenToPointers(canvas: HTMLCanvasElement, send: Send): void {
  let held = 0;

  function place(event: MouseEvent) {
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * canvas.width) / box.width;
    return { x, y: ((event.clientY - box.top) * canvas.height) / box.height, modifiers: modifiersOf(event) };
  }

  // A second button brings no event of its own, only a move.
  function mouse(event: PointerEvent): void {
    const now = event.type === "pointerdown" || held ? event.buttons : 0;
    const changed = held ^ now;
    held = now;
    if (!changed) send({ kind: "move", ...place(event) });
    for (const [bit, button] of MOUSE_BUTTONS.entries())
      if ((changed >> bit) & 1) send({ kind: (now >> bit) & 1 ? "down" : "up", button, ...place(event) });
  }

  const kinds = {
    pointerdown: "finger_down",
    pointermove: "finger_move",
    pointerup: "finger_up",
    pointercancel: "finger_up",
  } as const;
  for (const type of Object.keys(kinds) as (keyof typeof kinds)[])
    canvas.addEventListener(type, (event) => {
      if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      if (event.pointerType === "touch") send({ kind: kinds[type], finger: event.pointerId, ...place(event) });
      else mouse(event);
    });
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || send({ kind: "leave" }));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return; // which zooms the page
    event.preventDefault();
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : LINES_A_NOTCH;
    send({ kind: "wheel", wheel: -event.deltaY / notch, ...place(event) });
  });
}

// Gamepads.

// biome-ignore format: in the order of the standard mapping; the triggers have no names
const PAD_CONTROLS = [
  "a", "b", "x", "y", "left_shoulder", "right_shoulder", "", "", "back", "start", "left_stick", "right_stick",
  "up", "down", "left", "right", "guide",
];
// A stick counts as the direction pad from the first of these, until it falls below the second.
const STICK_PUSHED = 0.5;
const STICK_RELEASED = 0.34;

function heldOn(pad: Gamepad, before: Set<string>): string[] {
  const [x = 0, y = 0] = pad.axes;
  const pushes: Record<string, number> = { left: -x, right: x, up: -y, down: y };
  const name = (control: string) => `pad${pad.index + 1}_${control}`;
  const pushed = (control: string) =>
    (pushes[control] ?? 0) > (before.has(name(control)) ? STICK_RELEASED : STICK_PUSHED);
  return PAD_CONTROLS.filter((control, index) => pad.buttons[index]?.pressed || pushed(control)).map(name);
}

/** Gives a function to call on each frame. */
export function gamepadPoller(send: Send): () => void {
  let held = new Set<string>();
  let connected = false;
  addEventListener("gamepadconnected", () => {
    connected = true;
  });
  return () => {
    if (!connected) return;
    const before = held;
    held = new Set(navigator.getGamepads().flatMap((pad) => (pad ? heldOn(pad, before) : [])));
    for (const button of before) if (!held.has(button)) send({ kind: "up", button });
    for (const button of held) if (!before.has(button)) send({ kind: "down", button });
  };
}

export function rumble(strength: number, duration: number): void {
  const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
  // A pad that has no motors turns it down.
  for (const pad of navigator.getGamepads?.() ?? [])
    pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
}
