// What the canvas shows, again as ordinary controls for a keyboard and a screen reader: a lesson's
// text and buttons, the sliders, and any error. They are out of sight until one has the focus.
import { byId, element, messageOf, toast } from "./dom.ts";
import type { Description, Lesson, Tunable } from "./engine.ts";
import type { Stage } from "./stage.ts";

type Control = HTMLInputElement | HTMLSelectElement;

function paragraphsOf(lesson?: Lesson): string[] {
  if (!lesson) return [];
  const { step, steps, title, text, question, answer } = lesson;
  return [`Step ${step} of ${steps}: ${title}`, text, question, answer ?? ""].filter(Boolean);
}

function makeControl(tunable: Tunable): Control {
  if (tunable.type === "choice") return element("select", {}, ...tunable.choices.map((name) => new Option(name)));
  return element("input", { type: { number: "range", flag: "checkbox", text: "text" }[tunable.type] });
}

function showValue(control: Control, tunable: Tunable): void {
  const { min, max, step, value, unit } = tunable;
  if (tunable.type === "number") {
    // A range input counts its steps from its least value, and the engine from the present one.
    const least = step ? Number(value) - Math.floor((Number(value) - min) / step + 1e-9) * step : min;
    Object.assign(control, {
      min: Number(least.toPrecision(12)),
      max: Math.max(max, Number(value)),
      step: step || "any",
    });
    control.ariaValueText = `${value} ${unit}`.trim();
  }
  Object.assign(control, tunable.type === "flag" ? { checked: value === "true" } : { value });
  (control.nextElementSibling as HTMLElement).textContent = control.ariaValueText;
}

export class Reader {
  readonly #stage: Stage;
  readonly #text = element("div", { ariaLive: "polite" });
  readonly #fault = element("p", { role: "alert" });
  readonly #sliders = element("div", { role: "group", ariaLabel: "Values" });
  readonly #onward: HTMLButtonElement;
  readonly #buttons: HTMLElement;
  #controls: Control[] = [];
  #shape = "";
  /** What each control was last made to show. */
  readonly #shown = new WeakMap<Control, string>();

  constructor(stage: Stage) {
    const button = (label: string, key: string) => element("button", { onclick: () => stage.command(key) }, label);
    this.#stage = stage;
    this.#onward = button("Next", "page_down");
    this.#buttons = element("div", { hidden: true }, button("Back", "page_up"), this.#onward);
    byId("reader").append(this.#fault, this.#text, this.#buttons, this.#sliders);
    stage.watchers.push((description) => this.#show(description));
  }

  #show({ title, fault = "", lesson, tunables, hasStudio }: Description): void {
    this.#stage.canvas.ariaLabel = `${title}. Shift+Tab leaves the game.`;
    if (this.#fault.textContent !== fault) this.#fault.textContent = fault;
    const paragraphs = paragraphsOf(lesson);
    if (this.#text.textContent !== paragraphs.join(""))
      this.#text.replaceChildren(...paragraphs.map((text) => element("p", { dir: "auto" }, text)));
    this.#buttons.hidden = !lesson;
    this.#onward.textContent = lesson?.question && lesson.answer === undefined ? "Show the answer" : "Next";
    const offered = tunables.filter((tunable) => !lesson || lesson.sliders.includes(tunable.name));
    this.#showSliders(hasStudio ? offered : []);
  }

  #showSliders(tunables: Tunable[]): void {
    const shape = JSON.stringify(tunables.map(({ name, label, type, choices }) => [name, label, type, choices]));
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#sliders.replaceChildren();
      this.#controls = tunables.map((tunable) => this.#addRow(tunable));
    }
    for (const [index, tunable] of tunables.entries()) {
      const control = this.#controls[index] as Control;
      const wanted = [tunable.value, tunable.min, tunable.max, tunable.step, tunable.unit].join();
      if (this.#shown.get(control) !== wanted) showValue(control, tunable);
      this.#shown.set(control, wanted);
    }
  }

  #addRow(tunable: Tunable): Control {
    const control = makeControl(tunable);
    control.title = tunable.help;
    control[tunable.type === "text" ? "onchange" : "oninput"] = () => {
      const value = tunable.type === "flag" ? String((control as HTMLInputElement).checked) : control.value;
      this.#shown.delete(control);
      try {
        this.#stage.engine.attempt("set", tunable.name, value);
      } catch (problem) {
        toast(messageOf(problem));
      }
    };
    const name = element("span", {}, tunable.label.replaceAll("_", " "));
    this.#sliders.append(element("label", {}, name, control, element("span", { ariaHidden: "true" })));
    return control;
  }
}
