package compile

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/backend/wasm"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

const wordBytes = 8

// maxItems is above the length of anything in memory, and far enough below 2^63 that sizes do not overflow.
const maxItems = wasm.MaxBytes

// word returns the address of word i from address.
func word(address, i *ir.Expr) *ir.Expr {
	return address.Within(0, wasm.MaxBytes).Plus(i.Times(ir.Int(wordBytes)))
}

func (c *stager) load(address, i *ir.Expr) *ir.Expr {
	return c.let(ir.Memory(ir.Load, word(address, i), wordBytes))
}

func (c *stager) store(address, i, e *ir.Expr) { c.storeBytes(word(address, i), e, wordBytes) }

func (c *stager) storeBytes(address, e *ir.Expr, width int) {
	c.emit(&ir.Stmt{Verb: ir.Store, Args: []*ir.Expr{address, e}, Width: width})
}

// allocate returns the address of n items of that many words each. They last to the end of a turn of the innermost
// loop, unless that loop keeps them.
func (c *stager) allocate(n *ir.Expr, width int) *ir.Expr {
	for _, l := range c.loops {
		l.allocates = true
	}
	address := c.copyOf(ir.Read(c.heap))
	c.set(c.heap, word(address, n.Min(ir.Int(maxItems)).Times(ir.Int(width))))
	c.require(ir.Read(c.heap).AtMost(ir.Read(c.heapEnd)), noRoom)
	return address
}

// pool puts words among the constants, and returns their address.
func (c *stager) pool(words []int64) int64 {
	address := c.dataAt + wordBytes*int64(len(c.data))
	c.data = append(c.data, words...)
	return address
}

// text returns a string. It is the address of its encoding in a state, so equal strings have equal words.
func (c *stager) text(s string) scalar {
	if _, ok := c.strings[s]; !ok {
		words := []int64{builtin.Escape, builtin.Header(builtin.TagString, len(s))}
		for _, b := range []byte(s) {
			words = append(words, int64(b))
		}
		c.strings[s] = c.pool(words)
	}
	return scalar{kindString, ir.Int(c.strings[s])}
}

// An array is a sequence in memory.
type array struct {
	address, n *ir.Expr
	elem       *typ    // nil if there are no items
	known      []int64 // the items, where they are constant integers
}

func (a array) length(*stager) *ir.Expr { return a.n }

func (a array) at(c *stager, i *ir.Expr) value {
	if a.elem == nil {
		c.mistake()
	}
	return c.unpack(a.elem, a.words(c, i))
}

func (a array) item(i *ir.Expr) *ir.Expr { return word(a.address, i.Times(ir.Int(a.elem.width()))) }

func (a array) words(c *stager, i *ir.Expr) []*ir.Expr {
	words, item := make([]*ir.Expr, a.elem.width()), c.let(a.item(i))
	for j := range words {
		words[j] = c.load(item, ir.Int(j))
	}
	return words
}

func (a array) put(c *stager, i *ir.Expr, words []*ir.Expr) {
	item := c.let(a.item(i))
	for j, w := range words {
		c.store(item, ir.Int(j), w)
	}
}

func (c *stager) newArray(n *ir.Expr, elem *typ) array {
	n = c.let(n)
	return array{address: c.allocate(n, elem.width()), n: n.Within(0, maxItems), elem: elem}
}

// toArray returns the items of f in memory, as values of type elem. The array may be shared.
func (c *stager) toArray(f form, elem *typ) array {
	if a, ok := f.(array); ok && (a.elem == nil || a.elem.sameLayout(elem)) {
		return array{a.address, a.n, elem, a.known}
	}
	items, ok := f.(fixed)
	if !ok {
		return c.copyToArray(f, elem)
	}
	var words []*ir.Expr
	for _, item := range items {
		words = append(words, c.pack(item, elem)...)
	}
	if slices.ContainsFunc(words, func(w *ir.Expr) bool { return w.Op != ir.Const }) {
		a := c.newArray(ir.Int(len(items)), elem)
		a.put(c, zero, words)
		return a
	}
	constants := make([]int64, len(words))
	for i, w := range words {
		constants[i] = w.Value
	}
	a := array{address: ir.Int(c.pool(constants)), n: ir.Int(len(items)), elem: elem}
	if elem == intType {
		a.known = constants
	}
	return a
}

// copyToArray is toArray, but its array is new and may be changed.
func (c *stager) copyToArray(f form, elem *typ) array {
	if !isSized(f) {
		b := c.newBuffer()
		c.each(f, func(item value) { b.add(c, item, elem) })
		return b.items(c, elem)
	}
	a, index := c.newArray(f.length(c), elem), c.newRegister(zero)
	c.each(f, func(item value) {
		c.change(index.born, elem.refers())
		a.put(c, index.next(), c.pack(item, elem))
	})
	return a
}

// A buffer is an array that can grow. Its header holds the address, the length and the room.
type buffer struct {
	header *ir.Expr
	born   int
}

var addressWord, lengthWord, roomWord = ir.Int(0), ir.Int(1), ir.Int(2)

func (c *stager) newBuffer() buffer { return c.bufferOf(array{address: zero, n: zero}) }

// bufferOf returns a buffer that takes a over.
func (c *stager) bufferOf(a array) buffer {
	b := buffer{c.allocate(one, 3), c.now()}
	c.store(b.header, addressWord, a.address)
	c.store(b.header, lengthWord, a.n)
	c.store(b.header, roomWord, a.n)
	return b
}

// items returns the contents, until the buffer next changes.
func (b buffer) items(c *stager, elem *typ) array {
	return array{address: c.load(b.header, addressWord), n: c.load(b.header, lengthWord).Within(0, maxItems),
		elem: elem}
}

func (b buffer) add(c *stager, item value, elem *typ) {
	words := c.pack(item, elem)
	c.change(b.born, true)
	old := b.items(c, elem)
	c.when(old.n.Equals(c.load(b.header, roomWord)), func() {
		const leastRoom = 8
		larger := c.newArray(old.n.Plus(old.n).Plus(ir.Int(leastRoom)), elem)
		c.count(zero, old.n, func(i *ir.Expr) { larger.put(c, i, old.words(c, i)) })
		c.store(b.header, addressWord, larger.address)
		c.store(b.header, roomWord, larger.n)
	})
	array{address: c.load(b.header, addressWord), elem: elem}.put(c, old.n, words)
	c.store(b.header, lengthWord, old.n.Plus(one))
}
