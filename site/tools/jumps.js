// Straightens the jumps in the WebAssembly that Go compiles.
//
// So that a goroutine can resume anywhere, Go lays each function out as numbered stretches within one loop:
//
//   loop  block … block  local.get 0  br_table  end  STRETCH 0  end  STRETCH 1  …  end  STRETCH n  end
//
// Every call goes by the table, and every jump sets local 0 and goes round to it. But a call nearly always begins at
// stretch 0, and a jump to a later stretch need only leave the block that ends before it.

// biome-ignore format: a table
const op = {
  block: 0x02, loop: 0x03, if: 0x04, end: 0x0b, br: 0x0c, brIf: 0x0d, table: 0x0e,
  get: 0x20, set: 0x21, i32: 0x41, f32: 0x43, f64: 0x44, isZero: 0x45, prefix: 0xfc,
};
const [headerBytes, codeSection] = [8, 10];

/** How many numbers follow each plain instruction that Go uses. @type {number[]} */
const operands = Array(256);
// biome-ignore format: a table of the first opcode, the last, and their count
for (const [first = 0, last = 0, count = 0] of [
  [0x00, 0x01, 0], [0x02, 0x04, 1], [0x05, 0x05, 0], [0x0b, 0x0b, 0], [0x0c, 0x0d, 1], [0x0f, 0x0f, 0], [0x10, 0x10, 1],
  [0x11, 0x11, 2], [0x1a, 0x1b, 0], [0x20, 0x24, 1], [0x28, 0x3e, 2], [0x3f, 0x42, 1], [0x45, 0xc4, 0],
]) operands.fill(count, first, last + 1);

class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  isDone = () => this.at >= this.bytes.length;
  byte = () => this.bytes[this.at++] ?? 0;

  /** @param {number} length */
  take(length) {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** Reads a number in LEB128, as if it had no sign. */
  number() {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = this.byte();
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  /** @param {number} count */
  numbers(count) {
    const all = [];
    while (all.length < count) all.push(this.number());
    return all;
  }

  /** @param {number} code @returns {number[]} */
  operandsOf(code) {
    const [copy, fill] = [10, 11];
    if (code === op.table) return this.numbers(this.number() + 1);
    if (code === op.f32 || code === op.f64) return [...this.take(code === op.f32 ? 4 : 8)];
    if (code === op.prefix) return this.numbers({ [copy]: 2, [fill]: 1 }[this.number()] ?? 0);
    if (operands[code] === undefined) throw new Error(`the engine has an unknown instruction, ${code}`);
    return this.numbers(operands[code]);
  }

  instruction() {
    const [at, code] = [this.at, this.byte()];
    return { at, code, args: this.operandsOf(code), end: this.at };
  }
}

/** @param {number} n @returns {number[]} */
function encode(n) {
  return n < 0x80 ? [n] : [(n & 0x7f) | 0x80, ...encode(n >>> 7)];
}

/** @param {Uint8Array[]} parts */
function withLength(parts) {
  const bytes = Buffer.concat(parts);
  return [Uint8Array.from(encode(bytes.length)), bytes];
}

/** @typedef {ReturnType<Reader["instruction"]>} Instruction */

/** @param {Instruction | undefined} instruction @param {number} code */
const isOnLocal0 = (instruction, code) => instruction?.code === code && instruction.args[0] === 0;

/**
 * Yields the stretches of bytes to replace in a function. A label is named by how many others enclose it.
 * @param {Instruction[]} instructions
 * @returns {Generator<[from: number, to: number, bytes: number[]]>}
 */
function* changesTo(instructions) {
  /** @type {number[]} for each value of local 0, the block that the table leaves */
  let exits = [];
  let [open, stillOpen, loop] = [0, 0, -1]; // the labels in scope, those of them that enclosed the table, and its loop
  for (const [i, { code, args, end }] of instructions.entries()) {
    const [beforeLast, last] = [instructions[i - 2], instructions[i - 1]];
    const label = (/** @type {number} */ depth) => open - 1 - depth;
    if (code === op.loop && exits.length === 0) loop = open;
    if (code === op.block || code === op.loop || code === op.if) open++;
    if (code === op.end) stillOpen = Math.min(stillOpen, --open);

    if (code === op.table && last && isOnLocal0(last, op.get)) {
      [exits, stillOpen] = [args.map(label), open];
      yield [last.at, last.at, [op.get, 0, op.isZero, op.brIf, ...encode(args[0] ?? 0)]];
    }
    if (code === op.br && label(args[0] ?? 0) === loop && beforeLast?.code === op.i32 && isOnLocal0(last, op.set)) {
      const exit = exits[beforeLast.args[0] ?? 0] ?? Infinity;
      if (exit < stillOpen) yield [beforeLast.at, end, [op.br, ...encode(open - 1 - exit)]];
    }
  }
}

/** Returns the body of a function, in parts. @param {Uint8Array} body */
function straightenFunction(body) {
  const reader = new Reader(body);
  reader.numbers(2 * reader.number()); // the locals
  const instructions = [];
  while (!reader.isDone()) instructions.push(reader.instruction());

  const parts = [];
  let copied = 0;
  for (const [from, to, bytes] of changesTo(instructions)) {
    parts.push(body.subarray(copied, from), Uint8Array.from(bytes));
    copied = to;
  }
  return [...parts, body.subarray(copied)];
}

/** Returns a module that does the same as one from Go, faster. @param {Uint8Array} module */
export function straighten(module) {
  const reader = new Reader(module);
  const parts = [reader.take(headerBytes)];
  while (!reader.isDone()) {
    const [id, contents] = [reader.byte(), reader.take(reader.number())];
    parts.push(Uint8Array.of(id), ...withLength(id === codeSection ? straightenCode(contents) : [contents]));
  }
  return Buffer.concat(parts);
}

/** @param {Uint8Array} section */
function straightenCode(section) {
  const reader = new Reader(section);
  const parts = [Uint8Array.from(encode(reader.number()))];
  while (!reader.isDone()) parts.push(...withLength(straightenFunction(reader.take(reader.number()))));
  return parts;
}
