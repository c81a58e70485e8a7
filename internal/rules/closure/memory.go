package closure

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/dialect"
)

const (
	// mostMemories allows for a parameter or two that take turns among a few values each.
	mostMemories = 64

	// entryBytes is about what a remembered state takes, beside its items.
	entryBytes = 48

	// mostNesting is how deep a fingerprint looks. It is what stops it at a list that holds itself.
	mostNesting = 64
)

// A memory is what a function has worked out, for given values of all that it reads beside its parameters.
type memory struct {
	key            string // a fingerprint of those values; "" if the memory serves one case only
	entries, items int64
	results               // of a cached function
	games          *games // of moves
	box            box    // under Options.Measure
}

func (m *memory) count(items int) {
	m.entries++
	m.items += int64(items)
}

func (m *memory) bytes() int64 {
	return entryBytes*m.entries + 2*m.items + valueBytes*int64(len(m.others))
}

// lookupTicks returns the price of finding a state, which rises as the table outgrows the processor's caches.
func (m *memory) lookupTicks() int {
	return 8 + 8*howMany(m.entries > 1<<15) + 16*howMany(m.entries > 1<<19)
}

// recall returns the memory of a function and some names, and seals all that they read for the rest of the case.
func (m *Machine) recall(fn value, names ...string) *memory {
	const recallTicks = 100
	m.spend(recallTicks)
	p := fingerprint{Machine: m, out: make([]byte, 0, 64)}
	m.freeze(fn)
	p.value(fn, 0)
	p.names(names)
	found := &memory{}
	if !p.opaque {
		found = m.kept(string(p.out))
	}
	if m.options.Measure && !slices.Contains(m.inUse, found) {
		m.inUse = append(m.inUse, found)
	}
	return found
}

// kept returns the memory with that key. It keeps those that were used last, in half of the bytes allowed.
func (m *Machine) kept(key string) *memory {
	room, found := m.options.Memory/2, (*memory)(nil)
	if at := slices.IndexFunc(m.memories, func(old *memory) bool { return old.key == key }); at >= 0 {
		found = m.memories[at]
		m.memories = slices.Delete(m.memories, at, at+1)
	}
	if found == nil || found.bytes() > room {
		found = &memory{key: key}
		m.fuel -= 200
	}
	m.memories = slices.Insert(m.memories, 0, found)
	for i, old := range m.memories {
		room -= old.bytes()
		if room < 0 || i == mostMemories {
			m.memories = slices.Delete(m.memories, i, len(m.memories))
			break
		}
	}
	return found
}

// A fingerprint writes down all that the results of a function can depend on.
type fingerprint struct {
	*Machine
	out       []byte
	functions []*function // those met so far
	meetings  int         // with functions
	opaque    bool        // something cannot be written down, or must happen again in each case
}

func (p *fingerprint) number(n int64) { p.out = binary.AppendVarint(p.out, n) }

func (p *fingerprint) text(s string) {
	p.number(int64(len(s)))
	p.out = append(p.out, s...)
}

func (p *fingerprint) names(names []string) {
	for _, name := range names {
		if g := p.named[name]; g != nil {
			p.global(g)
			p.opaque = p.opaque || p.options.Steady != nil && !p.options.Steady(name)
		}
	}
}

// global writes a long value as a digest, which serves as long as the name keeps that value.
func (p *fingerprint) global(g *global) {
	g.sealedIn = p.round
	if g.digest == nil || g.digested != g.value {
		start, meetings := len(p.out), p.meetings
		p.freeze(g.value)
		p.value(g.value, 0)
		if len(p.out)-start <= sha256.Size || p.meetings > meetings || p.opaque {
			return
		}
		digest := sha256.Sum256(p.out[start:])
		g.digested, g.digest, p.out = g.value, digest[:], p.out[:start]
	}
	p.out = append(append(p.out, byte(kindInternal+1)), g.digest...)
}

func (p *fingerprint) value(v value, depth int) {
	p.spend(3)
	p.out = append(p.out, byte(v.kind()))
	if depth > mostNesting {
		p.opaque = true
		return
	}
	switch v.kind() {
	case kindText, kindLetters:
		p.fuel -= int64(v.size() >> 1)
		p.text(v.text())
	case kindBig:
		p.text(v.big().Text(16))
	case kindForeign:
		p.text(v.foreign().Type() + v.foreign().String())
	case kindTuple, kindSplit, kindRange:
		p.values(v.tuple(), depth)
	case kindList:
		p.values(v.list().items, depth)
	case kindDict, kindSet:
		p.number(int64(v.length()))
		for e := range v.dict().all {
			p.values([]value{e.key, e.value}, depth)
		}
	case kindCached:
		p.value(v.cached().fn, depth)
	case kindBuiltin:
		p.text(v.builtin().name)
		p.opaque = p.opaque || v.builtin().name == "print"
		p.value(v.builtin().receiver, depth+1)
		if dialect.Plays(v.builtin().name) {
			p.meetings++
			p.names(dialect.GameNames)
		}
	case kindFunction:
		p.function(v.function(), depth)
	default:
		p.number(v.n)
	}
}

func (p *fingerprint) values(items []value, depth int) {
	p.number(int64(len(items)))
	for _, item := range items {
		p.value(item, depth+1)
	}
}

func (p *fingerprint) function(fn *function, depth int) {
	p.meetings++
	at := slices.Index(p.functions, fn)
	p.number(int64(at))
	if at >= 0 {
		return
	}
	p.functions = append(p.functions, fn)
	if fn.mentions == nil {
		fn.mentions = dialect.MentionsOf(fn.Function)
	}
	// The function that made a closure can still assign to its variables.
	p.opaque = p.opaque || len(fn.cells) > 0 || fn.mentions.Prints
	p.number(placeOf(fn.Pos))
	p.values(fn.defaults, depth)
	for _, shared := range fn.cells {
		p.value(shared.cell().value, depth+1)
	}
	p.names(fn.mentions.Globals)
}

// freeze forbids any change to a value, or to one within it.
func (m *Machine) freeze(v value) {
	if g := v.guard(); g != nil {
		if g.frozen {
			return
		}
		g.frozen = true
	}
	switch v.kind() {
	case kindTuple, kindSplit:
		m.freezeAll(v.tuple())
	case kindList:
		m.freezeAll(v.list().items)
	case kindDict, kindSet:
		for e := range v.dict().all {
			m.freezeAll([]value{e.key, e.value})
		}
	case kindCached:
		m.freeze(v.cached().fn)
	case kindBuiltin:
		m.freeze(v.builtin().receiver)
	case kindFunction:
		if fn := v.function(); !fn.frozen {
			fn.frozen = true
			m.freezeAll(fn.defaults)
			for _, shared := range fn.cells {
				m.freeze(shared.cell().value)
			}
		}
	}
}

func (m *Machine) freezeAll(items []value) {
	m.spend(1 + len(items)/2)
	for _, item := range items {
		if !item.isScalar() {
			m.freeze(item)
		}
	}
}
