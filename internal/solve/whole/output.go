package whole

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/solve/draft"
)

const (
	mostForms = 9 // as many as two lines of win, lose or draw

	slot       = "\x00" // stands in a form for a number
	numberSlot = "\x01" // and this for the number of the case
)

// An output is what a case prints, or prints for each of its items: one of a few forms, with numbers in their slots.
type output struct {
	items *itemization // nil where the case prints once
	forms []string
	parts []*part // which form it is, and then each slot of each form
}

// A part is one integer that the output is made from.
type part struct {
	name    string
	labels  bool
	forms   []string // what the labels stand for
	items   *itemization
	rows    []row
	formula *formula
}

// A row is the value of a part for one sample, or for one item of it.
type row struct {
	sample, item int
	value        int64
}

// An itemization says that the output has a piece for each item of a field, or for each number up to it.
type itemization struct {
	field, extra int // there are that many more pieces than items
	separator    string
}

func (it *itemization) count(c problem.Case) int {
	v := c.Values[it.field]
	if v.Type() == "int" {
		return int(problem.Clamp(v)) + it.extra
	}
	return len(problem.Items(v)) + it.extra
}

func (it *itemization) pieces(text string) []string {
	switch {
	case text == "":
		return nil
	case it.separator == " ":
		return strings.Fields(text)
	}
	return strings.Split(text, it.separator)
}

// textOf returns an answer with single spaces and no empty lines.
func textOf(s draft.Sample) string {
	var lines []string
	for line := range strings.Lines(strings.Join(s.Answer, "\n")) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), strconv.Itoa(draft.CaseNumber), numberSlot)
}

// takeApart finds the parts of the output, by items if that is how it goes.
func (p *Proposer) takeApart() (*output, bool) {
	texts := make([]string, len(p.samples))
	for i, s := range p.samples {
		texts[i] = textOf(s)
	}
	items := p.itemize(texts)
	var rows []row
	var pieces []string
	for i, text := range texts {
		own := []string{text}
		if items != nil {
			own = items.pieces(text)
		}
		for item, piece := range own {
			rows, pieces = append(rows, row{sample: i, item: item}), append(pieces, piece)
		}
	}
	return split(items, rows, pieces)
}

func (p *Proposer) itemize(texts []string) *itemization {
	for _, separator := range []string{"\n", " ", ""} {
		for field := range p.input.Fields {
			for _, extra := range []int{0, -1, 1} {
				it := &itemization{field, extra, separator}
				fits, varies := true, false
				for i := 0; i < len(texts) && fits; i++ {
					fits = it.count(p.samples[i].Case) == len(it.pieces(texts[i]))
					varies = varies || it.count(p.samples[i].Case) != it.count(p.samples[0].Case)
				}
				if fits && varies {
					return it
				}
			}
		}
	}
	return nil
}

var integer = regexp.MustCompile(`-?\b[1-9][0-9]{0,17}\b|\b0\b`)

func split(items *itemization, rows []row, pieces []string) (*output, bool) {
	asLabels := len(slices.Compact(slices.Sorted(slices.Values(pieces)))) <= draft.MostLabels
	o := &output{items: items}
	numbers := make([][]string, len(rows))
	for i, form := range pieces {
		if !asLabels {
			numbers[i], form = integer.FindAllString(form, -1), integer.ReplaceAllString(form, slot)
		}
		if !slices.Contains(o.forms, form) {
			o.forms = append(o.forms, form)
		}
		if rows[i].value = int64(slices.Index(o.forms, form)); len(o.forms) > mostForms {
			return nil, false
		}
	}
	o.parts = []*part{{name: strings.Join(o.forms, "|"), labels: true, forms: o.forms, items: items, rows: rows}}
	for index, form := range o.forms {
		for place := range strings.Count(form, slot) {
			number := &part{name: form + strconv.Itoa(place), items: items}
			for i, r := range rows {
				if r.value == int64(index) {
					r.value, _ = strconv.ParseInt(numbers[i][place], 10, 64) // the pattern allows no more digits than fit
					number.rows = append(number.rows, r)
				}
			}
			o.parts = append(o.parts, number)
		}
	}
	return o, len(rows) > 0
}
