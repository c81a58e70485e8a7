/**
 * A position of the graph that graph.go solved. Nodes name one another by their indexes.
 * @typedef {object} GraphNode
 * @property {string} text
 * @property {number[]} moves none where the game is over
 * @property {"win" | "lose" | "draw"} outcome for the player to move
 * @property {number} best where perfect play moves
 */

/** @typedef {"yourMove" | "yourMoveInDraw" | "youLeft" | "itLeft" | "win" | "lose" | "draw" | "repeated"} Word */

/** The list may cut off a start of more letters than this, so that is written out below it. */
const shortStart = 20;

const opposite = /** @type {const} */ ({ win: "lose", lose: "win", draw: "draw" });

/** A game between the reader, who moves first, and perfect play. */
class Game {
  /**
   * @param {GraphNode[]} nodes
   * @param {number} first
   */
  constructor(nodes, first) {
    this.nodes = nodes;
    /** The positions so far. It is the reader's turn at the even places. */
    this.line = [this.node(first)];
  }

  /** @param {number} index */
  node(index) {
    return /** @type {GraphNode} */ (this.nodes[index]);
  }

  get current() {
    return /** @type {GraphNode} */ (this.line.at(-1));
  }

  /** @param {GraphNode} left */
  move(left) {
    this.line.push(left);
    if (left.moves.length > 0) this.line.push(this.node(left.best));
  }

  /** Takes back the reader's last move, and the reply to it. */
  undo() {
    this.line.length = Math.max(1, this.line.length - 1 - (this.line.length % 2));
  }

  /** @returns {Word | undefined} how the game has ended for the reader, if it has */
  get result() {
    const { current, line } = this;
    if (line.length % 2 === 0) return opposite[current.outcome];
    if (current.moves.length === 0) return current.outcome;
    const repeats = line.slice(0, -1).some((node, place) => place % 2 === 0 && node === current);
    return repeats && current.outcome === "draw" ? "repeated" : undefined;
  }
}

/**
 * @param {string} tag
 * @param {string} text
 */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A move puts other buttons under the pointer and the focus, so a double click or a held key would make another.
 * @param {HTMLElement} section
 */
function ignoreRepeats(section) {
  /** @param {Event} event */
  const ignore = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  let afterMove = false;
  /** @param {MouseEvent} event */
  const press = (event) => {
    if (event.detail < 2) afterMove = event.target instanceof Element && event.target.matches("#moves button");
    else if (afterMove) ignore(event);
  };
  section.addEventListener("mousedown", press, { capture: true });
  section.addEventListener("click", press, { capture: true });
  section.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") ignore(event);
  });
}

/**
 * Runs the section for play.
 * @param {HTMLSelectElement} choice the list of starts
 */
function run(choice) {
  /** @type {{nodes: GraphNode[], words: Record<Word, string>}} */
  const { nodes, words } = JSON.parse(part("graph").textContent ?? "");
  let game = new Game(nodes, Number(choice.value));

  /** @param {GraphNode} left */
  const moveButton = (left) => {
    const button = element("button", left.text);
    button.classList.toggle("winning", left.outcome === "lose");
    button.onclick = () => {
      game.move(left);
      show();
      focus();
    };
    return button;
  };
  /** @type {(left: GraphNode, place: number) => HTMLElement} */
  const record = (left, place) => {
    const oneLine = left.text.replaceAll("\n+\n", " + ").replaceAll(" =\n", " = ").replaceAll("\n", "/");
    return element("li", `${place % 2 ? words.itLeft : words.youLeft} ${oneLine}`);
  };
  const show = () => {
    const { current, line, result } = game;
    const origin = choice.selectedOptions[0]?.text ?? "";
    part("origin").textContent = origin.length > shortStart ? origin : "";
    part("position").textContent = current.text;
    part("status").textContent = words[result ?? (current.outcome === "draw" ? "yourMoveInDraw" : "yourMove")];
    part("moves").replaceChildren(...(result ? [] : current.moves.map((index) => moveButton(game.node(index)))));
    part("history").replaceChildren(...line.slice(1).map(record));
    part("undo").toggleAttribute("disabled", line.length === 1);
  };
  const focus = () => (part("moves").querySelector("button") ?? part("again")).focus({ preventScroll: true });
  const restart = () => {
    game = new Game(nodes, Number(choice.value));
    show();
  };

  choice.onchange = part("again").onclick = restart;
  part("undo").onclick = () => {
    game.undo();
    show();
    if (game.line.length === 1) focus(); // the button is disabled now
  };
  // After Back, a browser may have put the list where it was, and not the board.
  addEventListener("pageshow", () => {
    if (game.line[0] !== nodes[Number(choice.value)]) restart();
  });
  ignoreRepeats(part("play"));
  show();
}

const starts = document.querySelector("select");
if (starts) run(starts);
