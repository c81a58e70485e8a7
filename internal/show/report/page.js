const byId = (id) => document.getElementById(id);

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

// Shows the value under the pointer. A picture's own titles would do that only slowly, and never under a finger.
function followPointer() {
  for (const title of document.querySelectorAll("svg title")) {
    title.parentNode.dataset.tip = title.textContent;
    title.remove();
  }
  const tip = byId("tip");
  const show = (event) => {
    tip.textContent = event.target.dataset?.tip ?? "";
    tip.hidden = tip.textContent === "";
    const room = document.documentElement.clientWidth - tip.offsetWidth;
    tip.style.left = `${Math.max(0, Math.min(room, event.clientX - tip.offsetWidth / 2))}px`;
    tip.style.top = `${event.clientY - 2 * tip.offsetHeight}px`;
  };
  addEventListener("pointermove", show);
  addEventListener("pointerdown", show);
  addEventListener("scroll", () => { tip.hidden = true; });
}

async function copy(button) {
  const source = button.nextElementSibling;
  try {
    await navigator.clipboard.writeText(source.textContent);
  } catch {
    // Some browsers keep the clipboard from a page that was opened as a file.
    getSelection().selectAllChildren(source);
    if (!document.execCommand("copy")) return;
  }
  button.textContent = words.copied;
  setTimeout(() => { button.textContent = words.copy; }, 2000);
}

// Shows a node at which it is the reader's turn, or the game has ended with that outcome for the reader.
function show(node, outcome) {
  byId("position").textContent = node.text;
  byId("status").textContent = node.moves.length ? words.yourMove : words[outcome];
  byId("moves").replaceChildren(...node.moves.map((index) => {
    const button = element("button", graph.nodes[index].text);
    button.classList.toggle("winning", graph.nodes[index].outcome === "lose");
    button.onclick = () => move(graph.nodes[index]);
    return button;
  }));
}

function move(left) {
  const record = (who, node) => byId("history").append(element("li", `${who} ${node.text.replaceAll("\n", "/")}`));
  record(words.youLeft, left);
  if (left.moves.length === 0) {
    show(left, { win: "lose", lose: "win", draw: "draw" }[left.outcome]);
    return;
  }
  const reply = graph.nodes[left.best];
  record(words.itLeft, reply);
  show(reply, reply.outcome);
}

function startPlay() {
  const choice = byId("start");
  const restart = () => {
    byId("history").replaceChildren();
    show(graph.nodes[choice.value]);
  };
  choice.append(...graph.starts.map((start) => new Option(start.text, start.node)));
  // The reader gets a game that can be won, but not in one move, if there is such.
  const winnable = (start) => graph.nodes[start.node].outcome === "win";
  const long = (start) => graph.nodes[graph.nodes[start.node].best].moves.length > 0;
  choice.selectedIndex = Math.max(0, graph.starts.findLastIndex((start) => winnable(start) && long(start)));
  choice.onchange = byId("again").onclick = restart;
  restart();
}

followPointer();
for (const button of document.querySelectorAll(".copy")) button.onclick = () => copy(button);
if (graph) startPlay();
