// Package bdd holds sets of bit strings as reduced ordered binary decision diagrams, so equal sets are equal Nodes.
//
// It differs from the libraries in what a prover needs: every step is counted, and variables are never declared,
// since a Level says both where a bit stands in the order and to which word it belongs.
package bdd

import (
	"math"
	"slices"
)

// A Node is a set, within one Manager.
type Node int32

// The empty set, and the full one.
const (
	False Node = iota
	True
)

// A Level names a bit. Lower ones are tested first.
type Level int32

// MostWords bounds the numbers of words.
const MostWords = 1 << 16

// At returns the level of a word's bit, given its rank in the order. Bits of one rank go by their words.
func At(rank, word int) Level { return Level(rank*MostWords + word) }

func (l Level) word() int { return int(l & (MostWords - 1)) }

type node struct {
	level     Level
	low, high Node
}

// A memo is the result of If on three nodes, or of AndExists on two and a negative number for the words.
type memo struct{ f, g, h, result Node }

// A Manager makes nodes, and never frees one.
type Manager struct {
	nodes   []node
	unique  []Node // open addressing; False marks a free slot
	memos   []memo // a collision loses the older one
	groups  []*Words
	unpaid  int64
	account func(steps int64)
}

// New returns a manager that reports its steps in batches. To stop the work, account must panic.
func New(account func(steps int64)) *Manager {
	const firstSize = 1 << 10
	leaf := node{level: math.MaxInt32}
	return &Manager{nodes: []node{leaf, leaf}, unique: make([]Node, firstSize), memos: make([]memo, firstSize/2), account: account}
}

// Size returns the count of nodes.
func (m *Manager) Size() int { return len(m.nodes) }

func (m *Manager) step() {
	const batch = 256
	m.unpaid++
	if m.unpaid == batch {
		m.unpaid = 0
		m.account(batch)
	}
}

func hash(a, b, c Node) uint64 {
	return (uint64(a)*0x9e3779b97f4a7c15 + uint64(b)*0xc2b2ae3d27d4eb4f + uint64(c)*0x165667b19e3779f9) >> 32
}

func (n node) hash() uint64 { return hash(Node(n.level), n.low, n.high) }

// Branch returns low where a bit is 0, and high where it is 1. Both must test only later bits.
func (m *Manager) Branch(level Level, low, high Node) Node {
	if low == high {
		return low
	}
	n := node{level, low, high}
	slot := m.slot(n)
	if *slot != False {
		return *slot
	}
	made := Node(len(m.nodes))
	*slot, m.nodes = made, append(m.nodes, n)
	if 2*len(m.nodes) > len(m.unique) {
		m.grow()
	}
	return made
}

func (m *Manager) slot(n node) *Node {
	for at := n.hash(); ; at++ {
		if slot := &m.unique[at&uint64(len(m.unique)-1)]; *slot == False || m.nodes[*slot] == n {
			return slot
		}
	}
}

func (m *Manager) grow() {
	const mostMemos = 1 << 20
	m.unique = make([]Node, 2*len(m.unique))
	m.nodes = slices.Grow(m.nodes, len(m.nodes)) // all that will come before the next growth
	mask := uint64(len(m.unique) - 1)
	for i := int(True) + 1; i < len(m.nodes); i++ {
		at := m.nodes[i].hash()
		for m.unique[at&mask] != False { // no two are equal, so those in the way need not be read
			at++
		}
		m.unique[at&mask] = Node(i)
	}
	if old := m.memos; len(old) < mostMemos {
		m.memos = make([]memo, 2*len(old))
		for _, known := range old {
			*m.memo(known.f, known.g, known.h) = known
		}
	}
}

func (m *Manager) memo(f, g, h Node) *memo { return &m.memos[hash(f, g, h)&uint64(len(m.memos)-1)] }

// sides returns f where the bit at a level is 0, and where it is 1. It must test no earlier bit.
func (m *Manager) sides(f Node, level Level) (low, high Node) {
	if n := &m.nodes[f]; n.level == level {
		return n.low, n.high
	}
	return f, f
}

// Bit returns the set in which a bit is 1.
func (m *Manager) Bit(level Level) Node { return m.Branch(level, False, True) }

// If returns g within f, and h outside it.
func (m *Manager) If(f, g, h Node) Node {
	switch {
	case f == True || g == h:
		return g
	case f == False:
		return h
	case (g == True || g == f) && (h == False || h == f):
		return f
	}
	if known := m.memo(f, g, h); known.f == f && known.g == g && known.h == h {
		return known.result
	}
	m.step()
	level := min(m.nodes[f].level, m.nodes[g].level, m.nodes[h].level)
	f0, f1 := m.sides(f, level)
	g0, g1 := m.sides(g, level)
	h0, h1 := m.sides(h, level)
	result := m.Branch(level, m.If(f0, g0, h0), m.If(f1, g1, h1))
	*m.memo(f, g, h) = memo{f, g, h, result}
	return result
}

// And returns the intersection.
func (m *Manager) And(f, g Node) Node { return m.If(min(f, g), max(f, g), False) }

// Or returns the union.
func (m *Manager) Or(f, g Node) Node { return m.If(min(f, g), True, max(f, g)) }

// Not returns the complement.
func (m *Manager) Not(f Node) Node { return m.If(f, False, True) }

// Minus returns what is in f and not in g.
func (m *Manager) Minus(f, g Node) Node { return m.If(g, False, f) }

// Xor returns what is in just one of the two.
func (m *Manager) Xor(f, g Node) Node { return m.If(f, m.Not(g), g) }

// Words are some words to quantify.
type Words struct {
	id    Node
	lasts []Level
	has   []bool
	last  Level
}

// Words returns the words whose last bits are at the given levels.
func (m *Manager) Words(lasts []Level) *Words {
	if at := slices.IndexFunc(m.groups, func(w *Words) bool { return slices.Equal(w.lasts, lasts) }); at >= 0 {
		return m.groups[at]
	}
	w := &Words{id: -1 - Node(len(m.groups)), lasts: lasts, last: -1}
	for _, level := range lasts {
		w.has = append(w.has, make([]bool, max(0, level.word()+1-len(w.has)))...)
		w.has[level.word()], w.last = true, max(w.last, level)
	}
	m.groups = append(m.groups, w)
	return w
}

// AndExists returns where some values of the words lie in both f and g.
func (m *Manager) AndExists(f, g Node, words *Words) Node {
	f, g = min(f, g), max(f, g)
	level := min(m.nodes[f].level, m.nodes[g].level)
	if f == False || level > words.last {
		return m.And(f, g)
	}
	if known := m.memo(f, g, words.id); known.f == f && known.g == g && known.h == words.id {
		return known.result
	}
	m.step()
	f0, f1 := m.sides(f, level)
	g0, g1 := m.sides(g, level)
	result := m.AndExists(f0, g0, words)
	if word := level.word(); word >= len(words.has) || !words.has[word] {
		result = m.Branch(level, result, m.AndExists(f1, g1, words))
	} else if result != True {
		result = m.Or(result, m.AndExists(f1, g1, words))
	}
	*m.memo(f, g, words.id) = memo{f, g, words.id, result}
	return result
}

// Rename puts other bits in the place of some, all at once. It is quick where that keeps their order.
func (m *Manager) Rename(f Node, to map[Level]Level) Node {
	done := map[Node]Node{False: False, True: True}
	var rename func(Node) Node
	rename = func(f Node) Node {
		result, ok := done[f]
		if !ok {
			m.step()
			n := m.nodes[f]
			if other, ok := to[n.level]; ok {
				n.level = other
			}
			result = m.If(m.Bit(n.level), rename(n.high), rename(n.low))
			done[f] = result
		}
		return result
	}
	return rename(f)
}

// Path returns bits that put a string in f, which must not be empty. Where both values would do, prefer chooses.
func (m *Manager) Path(f Node, prefer func(Level) bool) map[Level]bool {
	bits := map[Level]bool{}
	for f != True {
		n := m.nodes[f]
		f = n.low
		bits[n.level] = n.low == False || n.high != False && prefer(n.level)
		if bits[n.level] {
			f = n.high
		}
	}
	return bits
}
