package printed

import (
	"cmp"
	"slices"
	"strings"
)

// longRow is the fewest values in a row that is surely data, whatever words stand before it.
const longRow = 5

// A form is what lines printed by one statement have in common.
type form struct {
	label   string // the words before the first field
	heads   [maxIndexes + 1]glueID
	count   int // of heads; more than fit means a sentence
	numbers bool
	words   bool
	tail    bool // words follow the last field
}

func (f form) bare() bool { return f.label == "" && f.count == 0 && !f.tail }

func (s *sheet) fieldsOf(i int) []field {
	if i+1 == len(s.lines) {
		return s.fields[s.lines[i].first:]
	}
	return s.fields[s.lines[i].first:s.lines[i+1].first]
}

// formOf returns the form of line i, which is that of its first entry.
func (s *sheet) formOf(i int) form { return s.form(s.fieldsOf(i), s.glues[s.lines[i].tail].words) }

// likeTheLast reports whether line i differs from the one before only in its values, as nearly all do.
func (s *sheet) likeTheLast(i int) bool {
	return i > 0 && s.lines[i].tail == s.lines[i-1].tail && slices.EqualFunc(s.fieldsOf(i), s.fieldsOf(i-1),
		func(a, b field) bool { return a.glue == b.glue && a.kind == b.kind && a.gap == b.gap })
}

func (s *sheet) form(fields []field, tail bool) form {
	f := form{tail: tail}
	if len(fields) == 0 {
		return f
	}
	if label := s.glues[fields[0].glue]; label.words {
		f.label = strings.TrimLeft(label.text, "(")
	}
	fields = fields[:s.entryWidth(fields)]
	for at, field := range fields {
		f.numbers = f.numbers || field.kind != word && field.kind != hole
		f.words = f.words || field.kind == word
		if at > 0 && !s.glues[field.glue].plain {
			f.count = at
			f.heads[min(at, maxIndexes+1)-1] = field.glue
		}
	}
	return f
}

// entryWidth returns the fields in each entry of a line that repeats one pattern, as "1: 0  2: 1" does.
// It returns them all for any other line.
func (s *sheet) entryWidth(fields []field) int {
	repeats := func(width int, same func(a, b field) bool) bool {
		for i := 1; i+width < len(fields); i++ {
			if !same(fields[i], fields[i+width]) {
				return false
			}
		}
		return true
	}
	sameGlue := func(a, b field) bool { return a.glue == b.glue || s.glues[a.glue].dots || s.glues[b.glue].dots }
	sameKind := func(a, b field) bool { return (a.kind == word) == (b.kind == word) }
	samePunctuation := func(a, b field) bool { return punctuationOf(a) == punctuationOf(b) }
	for _, same := range []func(a, b field) bool{sameGlue, sameKind, samePunctuation} {
		if len(fields) < 4 || repeats(1, same) {
			continue
		}
		for width := 2; width <= maxIndexes+1 && 2*width <= len(fields); width++ {
			if len(fields)%width == 0 && repeats(width, same) && repeats(width, sameGlue) &&
				sameKind(fields[0], fields[width]) {
				return width
			}
		}
		break
	}
	return len(fields)
}

func punctuationOf(f field) byte {
	if f.gap == '_' {
		return ' '
	}
	return f.gap
}

// A tally is how much of a file has one form.
type tally struct{ lines, fields, first, last int }

// chooseEntries takes the lines of the commonest form as the data, with those that head or open them.
func (s *sheet) chooseEntries() {
	usual, seen := s.usualForm()
	if seen.fields == 0 {
		return
	}
	s.heads, s.named = usual.count, usual.label != "" && seen.lines > 1
	s.entries = make([]entry, 0, seen.lines)
	var f form
	for i := range s.lines {
		fields := s.fieldsOf(i)
		if !s.likeTheLast(i) {
			f = s.formOf(i)
		}
		remark := f.tail != usual.tail && i > seen.first && i < seen.last
		if s.glues[s.lines[i].tail].words && s.lines[i].tail != s.lines[seen.last].tail && (f == usual || remark) {
			s.remark = cmp.Or(s.remark, int(s.lines[i].number))
		}
		switch {
		case len(fields) == 0:
			s.markDots()
		case f == usual && seen.lines == 1 && len(fields)-f.count >= longRow && s.entryWidth(fields) == len(fields):
			s.heads = 0
			s.addEntries(i, f.count) // what stands before the only row is its title
		case f == usual, remark && s.form(fields, usual.tail) == usual, s.isHoles(i, f):
			s.addEntries(i, 0)
		case s.indexesOf(fields, f.label != "") != nil && i < seen.last:
			s.addEntries(i, 0)
		case usual.bare() && i < seen.first && s.opens(i, f):
			s.addEntries(i, s.titleFields(fields, f))
		case f.bare() && seen.lines == 1 && i > seen.last && s.opens(seen.last, usual):
			s.addEntries(i, 0)
		case usual.numbers && len(fields) > 2 && onlyMarks(fields[len(fields)-1:]) &&
			s.form(fields[:len(fields)-1], false) == usual:
			s.addEntries(i, 0) // only some lines bear a mark, as in "5 0 lose"
		default:
			s.strays = append(s.strays, int(s.lines[i].number))
		}
	}
}

// usualForm returns the form that holds the most fields. A row of indexes counts for little: it heads the data.
func (s *sheet) usualForm() (form, tally) {
	tallies := map[form]*tally{}
	var usual, f form
	var best, current *tally
	for i := range s.lines {
		fields := s.fieldsOf(i)
		if !s.likeTheLast(i) {
			if f = s.formOf(i); tallies[f] == nil {
				tallies[f] = &tally{first: i}
			}
			current = tallies[f]
		}
		if len(fields) == 0 || f.count > maxIndexes || !f.numbers && !f.words {
			continue
		}
		weight := 2 * len(fields)
		if i+1 < len(s.lines) && s.indexesOf(fields, false) != nil {
			weight = len(fields)
		}
		current.lines, current.fields, current.last = current.lines+1, current.fields+weight, i
		if best == nil || current.fields > best.fields {
			usual, best = f, current
		}
	}
	if best == nil {
		return form{}, tally{}
	}
	return usual, *best
}

// isHoles reports whether line i stands for missing values. One of dashes alone is a rule.
func (s *sheet) isHoles(i int, f form) bool {
	return f.bare() && !f.numbers && !f.words && s.fieldsOf(i)[0].value == wordHole
}

// opens reports whether line i begins the run of values that the next line goes on with, as "sg = [0, 1," does
// and as a title such as "moves: 1 3 4" does not.
func (s *sheet) opens(i int, f form) bool {
	fields := s.fieldsOf(i)
	if i+1 == len(s.lines) || f.tail {
		return false
	}
	title := s.titleFields(fields, f)
	lead, tail := s.glues[fields[title].glue], s.glues[s.lines[i].tail]
	if strings.Count(lead.text, "(")-strings.Count(lead.text, ")") > strings.Count(tail.text, ")") {
		return true
	}
	next := s.fieldsOf(i + 1)
	values := len(fields) - title
	tuples := len(next) > 0 && s.glues[next[0].glue].opens
	return values >= longRow && 3*values >= 2*len(next) && tail.closes == tuples &&
		(len(next) >= longRow || i+2 == len(s.lines))
}

// titleFields counts the fields in the title that leads a row, as in "Losing up to 100: 0 2 5".
func (s *sheet) titleFields(fields []field, f form) int {
	if f.count == 0 && f.numbers && fields[0].kind == word {
		return 1
	}
	return f.count
}

// indexesOf returns the indexes in a row that holds nothing else but a corner, or nil.
// They must count up by one, unless the row has a name and any even step will do.
func (s *sheet) indexesOf(fields []field, named bool) []field {
	if len(fields) > 0 && fields[0].kind != number {
		fields, named = fields[1:], true
	}
	if len(fields) < 3 || len(fields) < 4 && !named {
		return nil
	}
	step := stepOf(len(fields), func(i int) field { return fields[i] })
	if step != 1 && (step <= 0 || !named || len(fields) < longRow) ||
		slices.ContainsFunc(fields[1:], func(f field) bool { return !s.glues[f.glue].plain }) {
		return nil
	}
	return fields
}

// stepOf returns the even step by which count numbers go on, or 0 where they have none.
func stepOf(count int, at func(int) field) int64 {
	if count < 2 {
		return 0
	}
	step := at(1).value - at(0).value
	for i := range count {
		if at(i).kind != number || i > 0 && at(i).value-at(i-1).value != step {
			return 0
		}
	}
	return step
}
