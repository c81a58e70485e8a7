package judge

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

// A Text is a case as a judge writes it.
type Text struct {
	Fields []string // each in whole lines, or in a part of one

	spec   *problem.Spec
	shares []problem.Share
	most   int64  // the limit of a field that counts the cases
	line   []bool // by field: it takes whole lines
}

// ErrUnwritable says that a case could not be read back: it has an empty word of no stated length,
// or begins with the words that end the input.
var ErrUnwritable = errors.New("no judge could give this case")

// NewText writes a case of p.
func NewText(b *work.Budget, p problem.Problem, c problem.Case) (Text, error) {
	text := Text{spec: p.Spec()}
	built, err := p.Build(b, func(field int, t problem.Type) (problem.Value, error) {
		var out fieldWriter
		if out.value(t, c.Values[field]); out.unwritable {
			return nil, ErrUnwritable
		}
		text.Fields = append(text.Fields, strings.TrimRight(string(out.text), " \n"))
		if text.spec.Cases.Layout == problem.CountInField && field == text.spec.Cases.Count {
			text.most = problem.Clamp(t.Max)
		}
		text.line = append(text.line, t.Kind == problem.List)
		return c.Values[field], nil
	})
	if until := strings.Fields(text.spec.Cases.Until); err == nil && len(until) > 0 {
		if newWords(strings.Join(text.Fields[text.spec.Cases.Shared:], " ")).skip(until) {
			err = ErrUnwritable
		}
	}
	text.shares = built.Shares
	return text, err
}

// A Batch is the cases of one input. They agree in their shared fields, and keep the totals and the limit on their count.
type Batch struct {
	Texts []Text
	sums  []int64
}

// Add takes a case if the input can hold it. The first always fits.
func (b *Batch) Add(c Text) bool {
	if len(b.Texts) == 0 {
		b.sums = make([]int64, len(c.shares))
	} else if !b.hasRoomFor(c) {
		return false
	}
	for i, share := range c.shares {
		b.sums[i] += share.Amount
	}
	b.Texts = append(b.Texts, c)
	return true
}

func (b *Batch) hasRoomFor(c Text) bool {
	layout := c.spec.Cases
	fits := layout.Layout != problem.Single && slices.Equal(c.Fields[:layout.Shared], b.Texts[0].Fields[:layout.Shared])
	for _, most := range []int64{layout.Max, c.most} {
		fits = fits && (most == 0 || int64(len(b.Texts)) < most)
	}
	for i, share := range c.shares {
		fits = fits && share.Amount <= share.Max-b.sums[i]
	}
	return fits
}

// Join returns the whole input for the cases of a Batch.
func Join(cases ...Text) string {
	var input strings.Builder
	first, layout := cases[0], cases[0].spec.Cases
	if layout.Layout == problem.CountInField {
		first.Fields = slices.Clone(first.Fields)
		first.Fields[layout.Count] = fmt.Sprint(len(cases))
	}
	first.write(&input, 0, layout.Shared)
	if layout.Layout == problem.CountFirst {
		fmt.Fprintln(&input, len(cases))
	}
	for _, c := range cases {
		c.write(&input, layout.Shared, len(c.Fields))
	}
	if layout.Until != "" {
		fmt.Fprintln(&input, layout.Until)
	}
	return input.String()
}

// write writes some of the fields. Numbers that follow one another share a line.
func (t Text) write(out *strings.Builder, from, to int) {
	for i := from; i < to; i++ {
		if out.WriteString(t.Fields[i]); i+1 < to && !t.line[i] && !t.line[i+1] {
			out.WriteByte(' ')
		} else {
			out.WriteByte('\n')
		}
	}
}

type fieldWriter struct {
	text       []byte
	unwritable bool
}

func (w *fieldWriter) value(t problem.Type, v problem.Value) {
	switch v := v.(type) {
	case starlark.Int:
		w.text = append(append(w.text, v.String()...), ' ')
	case starlark.String:
		w.text = append(append(w.text, v...), ' ')
		w.unwritable = w.unwritable || v == "" && t.Max.Sign() > 0
	case starlark.Tuple:
		if t.Has(problem.Counted) {
			w.value(t, starlark.MakeInt(len(v)))
		}
		for i, item := range v {
			part := written(t, i)
			if row, isEdge := item.(starlark.Tuple); isEdge && t.Has(problem.Parents) {
				item = slices.Concat(row[:1], row[2:])
			}
			if w.value(part, item); part.Kind == problem.List || len(part.Of) > 1 {
				w.endLine()
			}
		}
	}
}

func (w *fieldWriter) endLine() {
	if last := len(w.text) - 1; last >= 0 {
		w.text[last] = '\n' // in place of the space after the last word
	}
}
