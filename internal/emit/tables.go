package emit

import (
	"encoding/base64"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
)

const (
	bitsPerLetter = 6
	// mostItems is more items than fit a source file at one bit each.
	mostItems = MaxBytes * bitsPerLetter
	// widestItem is the most bits of an item that is packed, which keeps its sums and differences narrow.
	widestItem = 61
	lineWidth  = 112
)

// A code writes items as bits: each less the least, with its low bits as they are and the rest in unary (Rice's code).
type code struct {
	items []int64
	least int64
	width int  // of the low bits
	unary bool // false where no item has more bits
	gaps  bool // the items are the differences of a rising table
	bits  int
}

// bestCode returns the shortest code for a table, if it has one that could fit a source file.
func bestCode(table []int64) (best code, ok bool) {
	if len(table) > mostItems || slices.Min(table) < -1<<widestItem || slices.Max(table) >= 1<<widestItem {
		return code{}, false
	}
	best = riceCode(table)
	if slices.IsSorted(table) {
		gaps := make([]int64, len(table)-1)
		for i := range gaps {
			gaps[i] = table[i+1] - table[i]
		}
		if rising := riceCode(gaps); rising.bits < best.bits {
			best, best.gaps = rising, true
		}
	}
	return best, true
}

func riceCode(items []int64) code {
	least := slices.Min(items)
	widest := bits.Len64(uint64(slices.Max(items) - least))
	best := code{items: items, least: least, width: widest, bits: widest * len(items)}
	for width := widest - 2; width >= 0; width-- {
		size := (width + 1) * len(items)
		for _, item := range items {
			size += int((item - least) >> width)
		}
		if size < best.bits {
			best.width, best.unary, best.bits = width, true, size
		} else if size > 2*best.bits { // it only doubles from here
			break
		}
	}
	return best
}

func (c code) text() string {
	data, written := make([]byte, (c.bits+7)/8), 0
	put := func(bit int64) {
		data[written/8] |= byte(bit << (7 - written%8))
		written++
	}
	for _, item := range c.items {
		item -= c.least
		if c.unary {
			for range item >> c.width {
				put(1)
			}
			put(0)
		}
		for i := c.width - 1; i >= 0; i-- {
			put(item >> i & 1)
		}
	}
	return base64.StdEncoding.EncodeToString(data)
}

// storedBytes estimates the text that a table takes.
func storedBytes(table []int64) int {
	if len(table) > shortTable {
		if c, ok := bestCode(table); ok {
			return schemeBytes + c.bits/bitsPerLetter
		}
	}
	return schemeBytes + len(table)*len(fmt.Sprint(slices.Max(table), ", "))
}

// A table is one of a program's constant lists.
type table struct {
	name  string
	items []int64
}

// spelledOut is the most members of an In that are compared one by one.
const spelledOut = 4

// nameTables gives each different table of the law a name.
func (w *writer) nameTables() {
	stems := map[law.Op]string{law.Lookup: "table", law.Rank: "thresholds", law.In: "members"}
	w.law.Walk(func(n *law.Node) {
		if stem := stems[n.Op]; stem != "" && w.tableName(n) == "" && (n.Op != law.In || len(n.Table) > spelledOut) {
			w.tables = append(w.tables, table{w.fresh(stem), n.Table})
		}
	})
}

func (w *writer) tableName(n *law.Node) string {
	for _, t := range w.tables {
		if slices.Equal(t.items, n.Table) {
			return t.name
		}
	}
	return ""
}

func (w *writer) tableDefinitions() string {
	var text strings.Builder
	plain := tablesArePlain(w.law)
	for _, t := range w.tables {
		text.WriteString(fmt.Sprintf(w.global, t.name, w.tableValue(t.items, plain)) + "\n")
	}
	return text.String()
}

func (w *writer) tableValue(items []int64, plain bool) string {
	if plain || len(items) <= shortTable {
		return w.plainTable(items)
	}
	c, ok := bestCode(items)
	if !ok {
		return w.plainTable(items)
	}
	var lines []string
	for line := range slices.Chunk([]byte(c.text()), lineWidth) {
		lines = append(lines, string(line))
	}
	text := fmt.Sprintf(w.longText, strings.Join(lines, w.textBreak))
	value := fmt.Sprintf("%s(%d, %d, %d, %s, %s)", w.helper("unpack", narrow), len(c.items), c.least, c.width,
		w.truths[c.unary], text)
	if c.gaps {
		return fmt.Sprintf("%s(%d, %s)", w.helper("running_sums", narrow), items[0], value)
	}
	return value
}

func (w *writer) plainTable(items []int64) string {
	lines := []string{""}
	for _, item := range items[:min(len(items), MaxBytes)] { // a longer one is refused for its size in any case
		if len(lines[len(lines)-1]) > lineWidth-20 {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += w.literal(item).text + ", "
	}
	if len(lines) == 1 {
		return fmt.Sprintf(w.listOf, strings.TrimSuffix(lines[0], ", "))
	}
	return fmt.Sprintf(w.listOf, strings.ReplaceAll("\n    "+strings.Join(lines, "\n    ")+"\n", " \n", "\n"))
}
