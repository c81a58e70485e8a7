// Runs commands for one button, and shows their progress, how they ended, and their notes.

import { element } from "./dom";
import type { Engine } from "./engine/client";
import type { Result } from "./engine/protocol";
import { locale, show, type Word } from "./words";

const redrawEvery = 100; // ms

/** A command looks at the clock between steps, but one step, such as a product of huge integers, can take hours. */
const overdueAfter = (seconds: number) => 3 * seconds + 10;

const endings: Record<number, Word> = { 0: "done", 3: "noLaw" };

export interface Job {
  args: string[];
  files: Record<string, string>;
  /** The time limit, unless a flag gives another. */
  seconds: number;
}

/** Returns the seconds of the last --time among the arguments, such as 90, 500ms or 1m30s. */
function flaggedTime(args: string[]): number | undefined {
  const units: Record<string, number> = { h: 3600, m: 60, ms: 0.001 };
  const [, time] = /.*--time[ =](\S+)/.exec(args.join(" ")) ?? [];
  const parts = [...(time?.matchAll(/([\d.]+)([a-z]*)/g) ?? [])];
  return parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (units[unit] ?? 1), 0) || undefined;
}

export class Runner {
  #status = element("span", { className: "status", role: "status" });
  #clock = element("span", { className: "clock" });
  #bar = element("progress", { hidden: true, max: 1 });
  #stop = element("button", { className: "stop", type: "button", hidden: true });
  #notes = element("pre", { className: "notes", role: "log" });
  #running = new AbortController();

  /** Takes its place beside the button that starts its commands. */
  constructor(
    private readonly engine: Engine,
    private readonly button: HTMLElement,
  ) {
    show(this.#stop, "stop");
    this.#bar.dataset.label = "working";
    this.#stop.onclick = () => this.stop();
    button.after(this.#stop, this.#bar, this.#status, this.#clock, this.#notes);
  }

  stop() {
    this.#running.abort("stopped" satisfies Word);
  }

  /** Stops the command, and wipes what it said. */
  clear() {
    this.stop();
    this.#running = new AbortController();
    this.#end();
    this.#notes.textContent = this.#clock.textContent = "";
  }

  /** Runs a command in place of any that is running. There is no result if it is stopped, or cannot start. */
  async run({ args, files, seconds }: Job): Promise<Result | undefined> {
    this.clear();
    const running = this.#running;
    const ticking = this.#showProgress(flaggedTime(args) ?? seconds);
    const [command = "", ...rest] = args;
    const result = await this.engine
      .run([command, "--locale", locale, "--time", `${seconds}s`, ...rest], files, running.signal)
      .catch(() => undefined);
    clearInterval(ticking);
    if (running !== this.#running) return undefined;
    if (!result) this.#end(running.signal.reason ?? "notLoaded");
    else this.#end(typeof result.status === "number" ? (endings[result.status] ?? "badInput") : result.status);
    this.#notes.textContent = result?.stderr.replace(/^dabiao: /gm, "") ?? "";
    return result;
  }

  #showProgress(seconds: number) {
    let began = performance.now();
    const draw = () => {
      const word = this.engine.isLoaded ? "working" : "loading";
      if (this.#status.dataset.say !== word) show(this.#status, word);
      if (word === "loading") began = performance.now();
      const spent = (performance.now() - began) / 1000;
      this.#bar.value = word === "loading" ? this.engine.downloaded : spent / seconds;
      if (spent > overdueAfter(seconds)) this.#running.abort("overdue" satisfies Word);
      this.#clock.textContent = spent > 0.05 ? `${spent.toFixed(1)} s` : "";
    };
    this.#bar.hidden = this.#stop.hidden = false;
    draw();
    return setInterval(draw, redrawEvery);
  }

  #end(ending?: Word) {
    if (document.activeElement === this.#stop) this.button.focus();
    this.#bar.hidden = this.#stop.hidden = true;
    show(this.#status, ending);
  }
}
