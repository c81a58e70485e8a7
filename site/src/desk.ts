// What the two tools share: a draft that is kept as it is typed, the ways to replace it, and a place for a report.

import { find } from "./dom";
import { type Draft, fromFile, isDraft, toFragment } from "./draft";
import type { Editor } from "./editor";
import type { Engine } from "./engine/client";
import type { Result } from "./engine/protocol";
import { reportFrame } from "./frame";
import { type Example, Menu } from "./menu";
import { type Job, Runner } from "./runner";
import { recall, remember } from "./storage";
import { inEachLocale, say, show, type Word } from "./words";

const saveAfter = 300; // ms
const reportFile = "report.html";

export class Desk {
  #root: HTMLElement;
  #fields: Record<string, { value: string }>;
  #blank: Record<string, string>;
  #runners: Runner[] = [];
  #menu: Menu;
  #saving?: ReturnType<typeof setTimeout>;

  /** The tool's name is the id of its form. Its first example is what a new user sees. */
  constructor(
    readonly name: string,
    private readonly engine: Engine,
    private readonly editors: { text: Editor } & Record<string, Editor>,
    private readonly examples: [Example, ...Example[]],
  ) {
    this.#root = find(`#${name}`);
    this.#menu = new Menu(this.find(".examples"), `${name} earlier`, examples);
    const inputs = [...this.#root.querySelectorAll<HTMLInputElement>("[name]")];
    this.#fields = { ...editors, ...Object.fromEntries(inputs.map((input) => [input.name, input])) };
    this.#blank = this.draft;
    // A tab's own copy comes first, so that two tabs do not undo each other.
    this.#fill([recall(name, "sessionStorage"), recall(name)].find(isDraft) ?? examples[0].draft);
    inEachLocale(() => {
      this.#menu.list();
      this.#menu.show(this.#isCurrent());
    });
    this.#listen();
  }

  find<E extends HTMLElement>(selector: string): E {
    return find<E>(selector, this.#root);
  }

  get draft(): Draft {
    return Object.fromEntries(Object.entries(this.#fields).map(([name, field]) => [name, field.value])) as Draft;
  }

  /** The example whose text is in the editor, unchanged. */
  get example(): Example | undefined {
    const text = this.editors.text.value;
    return this.examples.find(({ draft }) => draft.text === text);
  }

  /** Shows another draft, and runs nothing. What the user had written stays in the menu. */
  replace(draft: Draft, notice?: Word) {
    const old = this.draft;
    const kept = !old.text.trim() || this.#menu.has(this.#isCurrent()) || this.#menu.keep(old);
    this.#fill(draft);
    this.#clearResults();
    this.notify(kept ? notice : "notSaved");
    this.#save();
  }

  /** Returns a function that runs a command, with the draft's time limit and flags, beside that button. */
  runnerAt(button: string) {
    const runner = new Runner(this.engine, this.find(button));
    this.#runners.push(runner);
    return (args: string[], files: Job["files"]) => {
      const { time, flags = "" } = this.draft;
      const words = (flags.match(/(?:"[^"]*"|\S)+/g) ?? []).map((word) => word.replaceAll('"', ""));
      for (const other of this.#runners) other.stop();
      this.notify();
      this.#save();
      return runner.run({ args: [...args, ...words], files, seconds: Number(time || this.#blank.time) });
    };
  }

  /** Is runnerAt for the main button, whose command writes a report. */
  reporter() {
    const run = this.runnerAt(".go");
    return async (args: string[], files: Job["files"]): Promise<Result | undefined> => {
      this.#clearResults();
      const result = await run([...args, "--report", reportFile], files);
      const page = result?.files.get(reportFile);
      if (page) this.#showReport(new TextDecoder().decode(page));
      return result;
    };
  }

  #clearResults() {
    for (const runner of this.#runners) runner.clear();
    for (const result of this.#root.querySelectorAll(".report, output")) result.replaceChildren();
  }

  #showReport(page: string) {
    const frame = reportFrame(page, say("result"));
    this.find(".report").replaceChildren(frame);
    // On a phone it lies below the editors. Leave a user who is typing there in peace.
    const isBelow = frame.offsetTop > this.find(".go").offsetTop;
    if (isBelow && !document.activeElement?.matches("input, .cm-content")) frame.scrollIntoView();
  }

  #listen() {
    const select = this.find(".examples");
    this.#root.addEventListener("input", ({ target }) => {
      if (target === select) return;
      clearTimeout(this.#saving);
      this.#saving = setTimeout(() => this.#save(), saveAfter);
    });
    addEventListener("pagehide", () => this.#saving && this.#save());
    select.onchange = () => {
      const { chosen } = this.#menu;
      if (chosen) this.replace(chosen);
    };
    const picker = this.find<HTMLInputElement>("[type=file]");
    this.find(".open").onclick = () => picker.click();
    picker.onchange = () => this.#open(picker);
    this.find(".share").onclick = () => this.#share();
  }

  #fill(draft: Draft) {
    for (const [name, field] of Object.entries(this.#fields)) field.value = draft[name] ?? this.#blank[name] ?? "";
  }

  #save() {
    clearTimeout(this.#saving);
    this.#saving = undefined;
    const { draft } = this;
    remember(this.name, draft);
    if (!remember(this.name, draft, "sessionStorage")) this.notify("notSaved");
    this.#menu.show(this.#isCurrent());
  }

  /** Returns a test for the drafts that would fill the fields just as they are. */
  #isCurrent() {
    const { draft } = this;
    return (other: Draft) =>
      Object.entries(this.#blank).every(([name, blank]) => (other[name] ?? blank) === draft[name]);
  }

  async #open(picker: HTMLInputElement) {
    const file = picker.files?.[0];
    if (!file) return;
    const draft = await fromFile(file);
    picker.value = ""; // or the same file could not be opened again
    if (draft) this.replace(draft);
    else this.notify("fileTooLarge");
  }

  async #share() {
    const fragment = await toFragment(this.name, this.draft);
    if (!fragment) return this.notify("linkTooLong");
    const link = new URL(`#${fragment}`, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      this.notify("linkCopied");
    } catch {
      prompt(say("share"), link);
    }
  }

  notify(notice?: Word) {
    show(this.find(".notice"), notice);
  }
}
