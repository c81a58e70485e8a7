package compile

import (
	"slices"

	"github.com/dabiao/dabiao/internal/rules/backend/wasm"
	"github.com/dabiao/dabiao/internal/rules/ir"
)

const wordBytes = 8

// maxItems is above the length of anything in memory, and far enough below 2^63 that sizes do not overflow.
const maxItems = wasm.MaxBytes

// word returns the address of word i from address.
func word(address, i *ir.Expr) *ir.Expr {
	return address.Within(0, wasm.MaxBytes).Plus(i.Times(ir.Int(wordBytes)))
}

// The areas of memory beside the heap.
const (
	constantArea ir.Area = ir.Heap + 1 + iota
	cellArea
	stampArea
	pileArea
	keyArea
	stackArea
	ownArea // what else a loop over a table keeps

	headerArea ir.Area = -1 // of buffers
)

func (c *stager) loadBytes(area ir.Area, op ir.Op, address *ir.Expr, width int) *ir.Expr {
	e := ir.Memory(op, address, width)
	e.Area = area
	return c.let(e)
}

func (c *stager) loadFrom(area ir.Area, address, i *ir.Expr) *ir.Expr {
	return c.loadBytes(area, ir.Load, word(address, i), wordBytes)
}

func (c *stager) load(address, i *ir.Expr) *ir.Expr {
	if address.Op == ir.Const && address.Value >= c.dataAt {
		return c.loadConstant(word(address, i))
	}
	return c.loadFrom(ir.Heap, address, i)
}

// loadConstant returns a word of the constants. Package optimise could not tell what is there.
func (c *stager) loadConstant(address *ir.Expr) *ir.Expr {
	i := (address.Value - c.dataAt) / wordBytes
	if c.mode == sweeping && address.Op == ir.Const && uint64(i) < uint64(len(c.data)) {
		return ir.Int(c.data[i])
	}
	return c.loadBytes(constantArea, ir.Load, address, wordBytes)
}

func (c *stager) storeBytes(area ir.Area, address, e *ir.Expr, width int) {
	c.emit(&ir.Stmt{Verb: ir.Store, Args: []*ir.Expr{address, e}, Width: width, Area: area})
}

func (c *stager) storeIn(area ir.Area, address, i, e *ir.Expr) {
	c.storeBytes(area, word(address, i), e, wordBytes)
}

func (c *stager) store(address, i, e *ir.Expr) { c.storeIn(ir.Heap, address, i, e) }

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
	return c.inHeap(c.allocate(n, elem.width()), n, elem)
}

// inHeap returns an array in the free memory. A table has little of that, so the bounds spare each access a check.
func (c *stager) inHeap(address, n *ir.Expr, elem *typ) array {
	if width := int64(elem.width()); c.mode == sweeping && width > 0 {
		address, n = address.Within(0, c.dataAt), n.Within(0, sweepRoomBytes/wordBytes/width)
	}
	return array{address: address, n: n.Within(0, maxItems), elem: elem}
}

// toArray returns the items of f in memory, as values of type elem. The array may be shared.
func (c *stager) toArray(f form, elem *typ) array {
	if constant, ok := f.(indexed); ok {
		f = constant.array
	}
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
		b := c.newBuffer(fixed{}, elem, false, false)
		c.each(f, func(item value) { b.add(c, item, elem) })
		return b.items(c, elem)
	}
	return c.newArray(f.length(c), elem).fill(c, f)
}

func (a array) fill(c *stager, f form) array {
	index := c.newRegister(zero)
	c.each(f, func(item value) {
		c.change(index.born, a.elem.refers())
		a.put(c, index.next(), c.pack(item, a.elem))
	})
	return a
}

// A buffer is an array that can grow. Its address, its length and its room are variables, or else lie in a header.
type buffer struct {
	words  []register
	header *ir.Expr
	born   int
	short  bool // it stays within its first room, which is shortLoop
}

const (
	addressWord = iota
	lengthWord
	roomWord
	slotsWord // and the next are those of an index
	maskWord
)

// newBuffer returns a buffer with the items of f. One that is to be stored needs a header, and that of a set or
// a dict is keyed.
func (c *stager) newBuffer(f form, elem *typ, stored, keyed bool) (b buffer) {
	var a array
	var room *ir.Expr
	if c.mode == sweeping && !stored && isSized(f) && f.length(c).High <= shortLoop/2 {
		room, b.short = ir.Int(shortLoop), c.outgrow != nil
		a = c.newArray(room, elem).fill(c, f)
		a.n = f.length(c)
	} else {
		a = c.copyToArray(f, elem)
		room = a.n
	}
	words := []*ir.Expr{a.address, a.n, room}
	if keyed {
		words = append(words, zero, zero)
	}
	if b.born = c.now(); stored {
		b.header = c.allocate(one, len(words))
	}
	for i, w := range words {
		if stored {
			b.set(c, i, w)
		} else {
			b.words = append(b.words, c.newRegister(w))
		}
	}
	return b
}

func (b buffer) word(c *stager, i int) register {
	if i >= len(b.words) {
		c.restart() // it was made for coins, earlier in this pass
	}
	return b.words[i]
}

func (b buffer) get(c *stager, i int) *ir.Expr {
	if b.header == nil {
		return b.word(c, i).get()
	}
	return c.loadFrom(headerArea, b.header, ir.Int(i))
}

func (b buffer) set(c *stager, i int, e *ir.Expr) {
	if b.header == nil {
		b.word(c, i).set(e)
	} else {
		c.storeIn(headerArea, b.header, ir.Int(i), e)
	}
}

// items returns the contents, until the buffer next changes.
func (b buffer) items(c *stager, elem *typ) array {
	a := c.inHeap(b.get(c, addressWord), b.get(c, lengthWord), elem)
	if b.short {
		a.n = a.n.Within(0, shortLoop)
	}
	return a
}

func (b buffer) add(c *stager, item value, elem *typ) {
	words := c.pack(item, elem)
	c.change(b.born, true)
	old := b.items(c, elem)
	c.rarely(old.n.Equals(b.get(c, roomWord)), func() {
		if b.short {
			c.outgrow()
		}
		const leastRoom = 8
		larger := c.newArray(old.n.Plus(old.n).Plus(ir.Int(leastRoom)), elem)
		c.count(zero, old.n, func(i *ir.Expr) { larger.put(c, i, old.words(c, i)) })
		b.set(c, addressWord, larger.address)
		b.set(c, roomWord, larger.n)
	})
	b.items(c, elem).put(c, old.n, words)
	b.set(c, lengthWord, old.n.Plus(one))
}
