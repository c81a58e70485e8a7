// The first tool: dabiao solve, and dabiao ask for the sample.

import { Desk } from "./desk";
import { element, find } from "./dom";
import { Editor, starlark } from "./editor";
import { deviceFlags, type Engine } from "./engine/client";
import type { Result } from "./engine/protocol";
import type { Example } from "./menu";
import { sections } from "./reference";
import { inEachLocale, translate } from "./words";

const firstExample = { name: "take_up_to_k", sample: "2\n2 3\n4 8\n1 999\n123456789\n" };

/** A game such as octal:0.77 is named by its code, and has no file. */
const gameCode = /^\s*((?:octal|subtract):\S+)\s*$/;

function bundledExamples() {
  const all: Example[] = BUILD.examples.map(({ text, ...example }) => ({
    ...example,
    draft: { text, sample: example.name === firstExample.name ? firstExample.sample : "" },
  }));
  const isFirst = ({ name }: Example) => Number(name === firstExample.name);
  return all.sort((a, b) => isFirst(b) - isFirst(a)) as [Example, ...Example[]];
}

function listBuiltins(list: HTMLElement) {
  list.replaceChildren(
    ...sections.flatMap(({ title, entries }) => [
      element("h2", {}, translate(title)),
      element(
        "dl",
        {},
        ...entries.flatMap(([call, ...meaning]) => [element("dt", {}, call), element("dd", {}, translate(meaning))]),
      ),
    ]),
  );
}

/** Returns the error with which a command failed, if that names a line of the rules. It comes after any notes. */
function mistakeIn({ status, stdout, stderr }: Result) {
  const error = stderr.split(/^dabiao: /m).pop() ?? "";
  const [, line, message] = /\w\.star:(\d+)(?::\d+)?[:：] ?(.*)/s.exec(error) ?? [];
  return status !== 0 && !stdout && message ? { line: Number(line), message } : undefined;
}

export function solveDesk(engine: Engine): Desk {
  const editors = { text: new Editor(find("#source"), starlark), sample: new Editor(find("#sample")) };
  const desk = new Desk("solve", engine, editors, bundledExamples());
  desk.find<HTMLInputElement>("[name=flags]").placeholder = "--set k=5";

  /** Runs a command on the editor's text, and marks the line that its error names. */
  async function onRules(command: string, run: ReturnType<Desk["runnerAt"]>) {
    const { text, sample = "" } = desk.draft;
    const file = `${desk.example?.name ?? "main"}.star`;
    editors.text.clearMistake();
    const problem = gameCode.exec(text)?.[1] ?? file;
    const result = await run([command, problem, ...deviceFlags], { [file]: text, stdin: sample });
    const mistake = result && mistakeIn(result);
    if (mistake && editors.text.value === text) editors.text.markMistake(mistake.line, mistake.message);
    return result;
  }

  const [solve, ask] = [desk.reporter(), desk.runnerAt(".ask")];
  desk.find(".go").onclick = () => onRules("solve", solve);
  desk.find(".ask").onclick = async () => {
    const output = desk.find("output");
    output.textContent = "";
    output.textContent = (await onRules("ask", ask))?.stdout ?? "";
  };
  inEachLocale(() => listBuiltins(find("#builtins")));
  return desk;
}
