package emit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
)

const (
	// plainBytes is how much text all the tables of a law may take and still be written out for reading.
	plainBytes = 16 << 10
	// shortTable is the most items of a table that is written out in any case.
	shortTable = 100
	// schemeBytes is about what the code and the names of one more table cost.
	schemeBytes = 150
	// smallEnough is a packed size at which no deeper scheme is worth its obscurity.
	smallEnough = 12 << 10
	// blockLevels is how often blocks may be made of blocks.
	blockLevels = 3
	// longestCycle is the longest period that is looked for; finders deal with longer ones.
	longestCycle = 4
)

// blockLengths suit tables that repeat themselves along the digits of the index, in a small base.
var blockLengths = []int{
	4, 6, 8, 9, 10, 12, 16, 25, 27, 32, 36, 64, 81, 100, 125, 144, 256, 729, 1000, 1024, 4096, 10000,
}

// tablesArePlain reports whether the tables of a law are short enough to write out as numbers.
func tablesArePlain(l *law.Law) bool {
	size := 0
	l.Walk(func(n *law.Node) {
		for _, item := range n.Table[:min(len(n.Table), plainBytes)] {
			size += len(strconv.FormatInt(item, 10)) + len(", ")
		}
	})
	return size <= plainBytes
}

// packTables turns each long Lookup into a call of a function that reads shorter tables.
func packTables(l *law.Law) *law.Law {
	if tablesArePlain(l) {
		return l
	}
	var readers []*law.Func
	var tables [][]int64
	var change func(*law.Node) *law.Node
	change = func(n *law.Node) *law.Node {
		if n = n.MapArgs(change); n.Op != law.Lookup || len(n.Table) <= shortTable {
			return n
		}
		at := slices.IndexFunc(tables, func(table []int64) bool { return slices.Equal(table, n.Table) })
		if at < 0 {
			at, tables = len(tables), append(tables, n.Table)
			body := bestScheme(n.Table, blockLevels).read(law.Variable("i"))
			readers = append(readers, &law.Func{Name: "entry#" + strconv.Itoa(at), Params: []string{"i"}, Body: body})
		}
		index := law.Apply(law.Min, law.Apply(law.Max, n.Args[0], law.Int(0)), law.Int(int64(len(n.Table)-1)))
		return law.Called(readers[at].Name, index)
	}
	packed := l.Map(change)
	packed.Funcs = append(packed.Funcs, readers...)
	return packed.Simplified()
}

// A scheme is a way to store a table.
type scheme struct {
	bytes int
	read  func(index *law.Node) *law.Node
}

func cheapest(schemes ...scheme) scheme {
	return slices.MinFunc(schemes, func(a, b scheme) int { return cmp.Compare(a.bytes, b.bytes) })
}

func bestScheme(table []int64, levels int) scheme {
	best := cheapest(direct(table), runs(table), sparse(table))
	if levels == 0 || best.bytes <= smallEnough {
		return best
	}
	chosen, estimate := 0, 2*best.bytes // a split that only breaks even may gain at the next level
	for _, length := range append(slices.Clip(blockLengths), int(arith.Isqrt(uint64(len(table))))) {
		if len(table)/length > mostItems {
			continue
		}
		if size := blocks(table, length, 0).bytes; size < estimate {
			chosen, estimate = length, size
		}
	}
	if chosen == 0 {
		return best
	}
	return cheapest(best, blocks(table, chosen, levels-1))
}

func flat(table []int64) scheme {
	return scheme{storedBytes(table), func(i *law.Node) *law.Node { return law.Tabled(law.Lookup, i, table) }}
}

// direct stores every item, or one round of a short cycle; as itself, or as its place among the values by frequency.
func direct(table []int64) scheme {
	for period := 1; period <= longestCycle && period < len(table); period++ {
		if slices.Equal(table[period:], table[:len(table)-period]) {
			return scheme{schemeBytes, func(i *law.Node) *law.Node {
				return law.Tabled(law.Lookup, law.Apply(law.Mod, i, law.Int(int64(period))), table[:period])
			}}
		}
	}
	if len(table) > mostItems {
		return flat(table)
	}
	values := byFrequency(table)
	places, coded := map[int64]int64{}, make([]int64, len(table))
	for place, value := range values {
		places[value] = int64(place)
	}
	for i, value := range table {
		coded[i] = places[value]
	}
	return cheapest(flat(table), scheme{storedBytes(values) + storedBytes(coded), func(i *law.Node) *law.Node {
		return flat(values).read(flat(coded).read(i))
	}})
}

func byFrequency(table []int64) []int64 {
	counts := map[int64]int{}
	for _, value := range table {
		counts[value]++
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b int64) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}

// pick returns the indexes at which keep holds, and the items there. It gives up past mostItems.
func pick(table []int64, keep func(i int) bool) (indexes, items []int64, ok bool) {
	for i := 0; i < len(table) && len(items) <= mostItems; i++ {
		if keep(i) {
			indexes, items = append(indexes, int64(i)), append(items, table[i])
		}
	}
	return indexes, items, len(items) > 0 && len(items) <= mostItems
}

// runs stores where each run of equal items starts.
func runs(table []int64) scheme {
	starts, items, ok := pick(table, func(i int) bool { return i == 0 || table[i] != table[i-1] })
	if !ok {
		return flat(table)
	}
	values := direct(items)
	return scheme{storedBytes(starts) + values.bytes, func(i *law.Node) *law.Node {
		return values.read(law.Tabled(law.Rank, i, starts[1:]))
	}}
}

// sparse stores the items that differ from the commonest.
func sparse(table []int64) scheme {
	const sample = 1000
	usual := byFrequency(table[len(table)-min(len(table), sample):])[0]
	places, items, ok := pick(table, func(i int) bool { return table[i] != usual })
	if !ok {
		return flat(table)
	}
	values := direct(items)
	return scheme{storedBytes(places) + values.bytes, func(i *law.Node) *law.Node {
		unusual := values.read(law.Plus(law.Tabled(law.Rank, i, places), -1))
		return law.Apply(law.If, law.Tabled(law.In, i, places), unusual, law.Int(usual))
	}}
}

// blocks cuts a table into blocks of some length, and stores each different block once.
func blocks(table []int64, length, levels int) scheme {
	var distinct, order []int64
	seen := map[uint64]int{}
	for block := range slices.Chunk(table, length) {
		hash := hashOf(block)
		at, ok := seen[hash]
		if !ok || !slices.Equal(block, distinct[at:at+len(block)]) {
			at, distinct = len(distinct), append(distinct, block...)
			seen[hash] = at
		}
		if order = append(order, int64(at/length)); len(distinct) > min(len(table)/2, 2*mostItems) {
			return flat(table)
		}
	}
	items, numbers, size := bestScheme(distinct, levels), bestScheme(order, levels), law.Int(int64(length))
	return scheme{items.bytes + numbers.bytes, func(i *law.Node) *law.Node {
		start := law.Apply(law.Mul, numbers.read(law.Apply(law.Div, i, size)), size)
		return items.read(law.Apply(law.Add, start, law.Apply(law.Mod, i, size)))
	}}
}

func hashOf(block []int64) (hash uint64) {
	for _, item := range block {
		hash = (hash ^ hash>>29 + uint64(item) + 1) * 0x9e3779b97f4a7c15
	}
	return hash
}
