// The page. Each of its two tools (solve.ts, guess.ts) is a desk (desk.ts) with editors (editor.ts) and a menu
// (menu.ts), whose buttons run the dabiao command (runner.ts, engine/) and show its report (frame.ts).
// This file joins them.

import { fillTemplates, find } from "./dom";
import { fromFragment } from "./draft";
import { Engine } from "./engine/client";
import { guessDesk } from "./guess";
import { solveDesk } from "./solve";
import { recall, remember } from "./storage";
import { inEachLocale, show, switchLocale, translatePage } from "./words";

fillTemplates();
const engine = new Engine();
const desks = [solveDesk(engine), guessDesk(engine)] as const;
let current = desks[0];

function turnTo(name: unknown) {
  current = desks.find((desk) => desk.name === name) ?? current;
  for (const desk of desks) find(`#${desk.name}`).hidden = desk !== current;
  find<HTMLInputElement>(`nav [value=${current.name}]`).checked = true;
  remember("tool", current.name, "sessionStorage");
}

async function followLink() {
  const fragment = location.hash.slice(1);
  if (!fragment) return;
  history.replaceState(null, "", location.pathname + location.search); // or a reload would undo later edits
  try {
    const [tool, draft] = await fromFragment(fragment);
    turnTo(tool);
    current.replace(draft, "linkOpened");
  } catch {
    current.notify("linkBroken");
  }
}

/** Comes after the engine's download, so that the browser's cache spares a second one. */
async function keepForOffline() {
  await navigator.serviceWorker.register("service.js");
  await navigator.serviceWorker.ready;
  show(find("#offline"), "offline");
}

find("nav").onchange = ({ target }) => turnTo((target as HTMLInputElement).value);
find("#language").onclick = switchLocale;
addEventListener("hashchange", followLink);
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  current.find((event.target as Element).closest("#sample") ? ".ask" : ".go").click();
});

inEachLocale(translatePage);
turnTo(recall("tool", "sessionStorage"));
void followLink();
// Without either the page still works: a command tries the download again, and says if that fails.
engine.load().then(keepForOffline).catch(console.warn);
