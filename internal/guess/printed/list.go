package printed

import (
	"regexp"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

var (
	saysLosing = regexp.MustCompile(`必败|必敗|必输|先手[败输负]|后手必?[胜赢]|奇异局|\blos(e|es|ing|ses|s)\b|\bcold\b|` +
		`second( player)? win|\bp[- ]?(pos|态|点|局)|^p *[:=]|\bsg\S* *(值为|==?|为) *0\b|\bzeros\b`)
	saysWinning = regexp.MustCompile(`必胜|必勝|先手[胜赢]|\bwin(s|ning)?\b|\bn[- ]?(pos|态|点|局)`)
	saysOther   = regexp.MustCompile(`number of|count|how many|\bwho\b|whether|\b[np] */ *[np]\b|个数|数量|数目|方案|谁|是否`)
)

// titleVerdict returns the outcome whose positions the nearest title says that the file lists, or Unknown.
func (s *sheet) titleVerdict() game.Value {
	for _, title := range s.titles() {
		losing := saysLosing.MatchString(title)
		winning := saysWinning.MatchString(saysLosing.ReplaceAllString(title, "")) // "second player wins" is a loss
		switch {
		case saysOther.MatchString(title), losing && winning:
			return game.Unknown
		case losing:
			return game.Lose
		case winning:
			return game.Win
		}
	}
	return game.Unknown
}

// titledList offers the entries as a list of losing or winning positions. It is sure where a title says so, and
// the entries could not be values beside their indexes.
func (s *sheet) titledList() (offers []reading, sure bool) {
	if slices.ContainsFunc(s.of(s.entries[len(s.entries)/2]), func(f field) bool { return f.kind == word }) {
		return nil, false // columns reads "1 2 lose"
	}
	titled, r := s.titleVerdict(), s.records
	columns := r.positionColumns()
	if columns != nil && r.holdsNamedBits() {
		titled, columns = r.bitsListed(), r.columns[:len(r.columns)-1]
	}
	sure = titled != game.Unknown && (columns == nil && s.risesThroughout() || columns != nil && r.inOrder(columns))
	for _, outcome := range []game.Value{game.Lose, game.Win} {
		if columns == nil {
			offers = append(offers, reading{listLayout(outcome), sure && outcome == titled, s.fillList(outcome)})
		} else {
			offers = append(offers, r.list(outcome, sure && outcome == titled, columns))
		}
	}
	// A column that counts up beside a rising one may still be indexes beside values.
	return offers, sure && (len(columns) != 2 || !r.solid(columns[:1]))
}

// holdsNamedBits reports whether the rows are like "lose[4]=1", whose name is no title of a list.
func (r *records) holdsNamedBits() bool {
	last := r.columns[len(r.columns)-1]
	if !r.isBits(last) {
		return false
	}
	named := r.nameOf(last).outcome
	return named == game.Win || named == game.Lose
}

// bitsListed returns the outcome of such rows if only those of one outcome were printed, or else Unknown.
func (r *records) bitsListed() game.Value {
	indexes, last := r.columns[:len(r.columns)-1], r.columns[len(r.columns)-1]
	switch named := r.nameOf(last).outcome; {
	case !r.constant(last) || r.solid(indexes):
		return game.Unknown
	case r.at(0, last).value == 0:
		return opposite(named)
	default:
		return named
	}
}

// inOrder reports whether the columns run as a list of positions would, and not as values beside their indexes.
func (r *records) inOrder(columns []int) bool {
	last := columns[len(columns)-1]
	if r.counts(columns[:len(columns)-1]) || r.counts(columns[1:]) {
		return r.rising(columns[0]) && r.rising(last)
	}
	return r.rising(columns[0]) || r.rising(last) || r.rows[0].bracketed && len(columns) <= 3
}

// positionColumns returns the columns that would make up a position in a list, or nil if each number would be one.
func (r *records) positionColumns() []int {
	if r == nil || len(r.rows) < 2 || len(r.columns) < 2 {
		return nil
	}
	if r.heads == 0 && !r.rows[0].bracketed && len(r.columns) > 3 && r.risesThroughout() {
		return nil // a long list, wrapped
	}
	columns := r.columns
	if last := columns[len(columns)-1]; r.constant(last) && r.at(0, last).value == 0 {
		return columns[:len(columns)-1] // "sg[5]=0"
	}
	if second := r.glues[r.at(0, columns[1]).glue]; !second.plain && !second.words && r.counts(columns[:1]) {
		return columns[1:] // "3: (4, 7)"
	}
	if len(columns) > maxIndexes {
		return nil
	}
	return columns
}

// verdictLists offers rows that each begin with a verdict, and list its positions.
func (s *sheet) verdictLists() (offers []reading, sure bool) {
	unled := func(e entry) bool { return s.of(e)[0].kind != word || e.width() < 2 || s.of(e)[1].kind != number }
	if len(s.entries) < 2 || s.records != nil || slices.ContainsFunc(s.entries, unled) {
		return nil, false
	}
	return []reading{{Indexed, true, func(b *builder) error {
		b.begin(story.Say("a list of positions after each word for win or lose"), 1, 0)
		for _, e := range s.entries {
			for _, f := range s.of(e)[1:] {
				if f.kind == number {
					b.add(e.line, s.of(e)[0], f.value)
				}
			}
		}
		return nil
	}}}, true
}

// tuples offers pairs or triples in order as losing positions, though no title says so.
func (s *sheet) tuples() (offers []reading, sure bool) {
	r := s.records
	columns := r.positionColumns()
	if len(columns) < 2 || slices.ContainsFunc(columns, r.isWord) {
		return nil, false
	}
	plausible := r.inOrder(columns) && (r.rows[0].bracketed || s.heads > 0 || len(columns) <= 4 && !s.risesThroughout())
	return []reading{r.list(game.Lose, plausible, columns)}, plausible
}

// risesThroughout reports whether all the fields are numbers, each greater than the one before.
func (s *sheet) risesThroughout() bool {
	var previous *field
	for _, e := range s.entries {
		for i := e.first; i < e.end; i++ {
			if s.fields[i].kind != number && s.fields[i].kind != exact {
				return false
			} else if s.fields[i].kind == exact {
				continue
			}
			if previous != nil && s.fields[i].value <= previous.value {
				return false
			}
			previous = &s.fields[i]
		}
	}
	return true
}

func listLayout(outcome game.Value) Layout {
	if outcome == game.Win {
		return Winning
	}
	return Losing
}

func (b *builder) beginList(outcome game.Value, indexes, count int) field {
	shape := story.Say("a list of the losing positions, so that those between them win")
	if outcome == game.Win {
		shape = story.Say("a list of the winning positions, so that those between them lose")
	}
	b.begin(shape, indexes, count)
	b.table.Listed = true
	return field{kind: listed, value: int64(outcome)}
}

// fillList takes each number as a position.
func (s *sheet) fillList(outcome game.Value) func(*builder) error {
	return func(b *builder) error {
		each := b.beginList(outcome, 1, 0)
		return b.walk(s.entries, 0, func(e entry, f field) {
			if f.kind == number {
				b.add(e.line, each, f.value)
			} else if f.kind == word {
				b.err = b.errorAt(int(e.line), "holds a word for win or lose; keep one list to a file")
			} else {
				b.rounded++
			}
		})
	}
}

// list takes each row as a position. An ellipsis ends it, since nothing is known of the positions left out.
func (r *records) list(outcome game.Value, plausible bool, columns []int) reading {
	return reading{listLayout(outcome), plausible, func(b *builder) error {
		whole := *r
		if at := slices.IndexFunc(r.rows, func(e entry) bool { return e.dots }); at >= 0 && at+1 < len(r.rows) {
			whole.rows = r.rows[:at+1]
			b.noteDots(r.rows[at])
		}
		varying := whole.varying(b, columns)
		each := b.beginList(outcome, len(varying), len(whole.rows))
		whole.addAll(b, varying, func(int) field { return each })
		return r.unbroken(whole.rows)
	}}
}
