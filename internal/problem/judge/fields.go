package judge

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
)

// A misreading says what is wrong with a part of a value.
type misreading struct {
	place string // as in [3][0]
	fault string // reads on from the name of the part; "" where the input ends before it
}

// field reads one field. What only the whole value can show, such as its order, is left for Build to check.
func (in *inputReader) field(field int, t problem.Type) (problem.Value, error) {
	in.begins[field] = in.nextLine
	v, wrong := in.value(t)
	if wrong == nil {
		return v, nil
	}
	about := in.spec.Fields[field]
	reason := about.Name + wrong.place + wrong.fault
	if wrong.fault == "" {
		reason = fmt.Sprintf("%v before %s", errEnded, reason)
	}
	return nil, &problem.Invalid{Field: field, Line: about.Line, Reason: reason}
}

func (w *words) value(t problem.Type) (problem.Value, *misreading) {
	switch {
	case t.Has(problem.Text) && (t.Max.Sign() == 0 || t.Min.Sign() == 0 && !w.more()):
		return starlark.String(""), nil
	case t.Kind == problem.Tuple:
		return w.parts(t, int64(len(t.Of)))
	case t.Kind == problem.List && !t.Has(problem.Text):
		return w.list(t)
	case !w.more():
		return nil, &misreading{}
	case t.Kind == problem.Int:
		return w.number(t)
	}
	return checked(t, starlark.String(w.next()))
}

func checked(t problem.Type, v problem.Value) (problem.Value, *misreading) {
	if err := t.Check("", v); err != nil {
		return nil, &misreading{fault: err.Error()}
	}
	return v, nil
}

func (w *words) number(t problem.Type) (problem.Value, *misreading) {
	word := w.next()
	n, err := ParseInt(word)
	if err == nil {
		return checked(t, problem.Number(n))
	}
	outside := &misreading{fault: fmt.Sprintf(" is %s, and must be from %s to %s",
		shorten(word), shorten(t.Min.String()), shorten(t.Max.String()))}
	if !errors.Is(err, strconv.ErrRange) {
		return nil, &misreading{fault: " should be an integer, not " + quote(word)}
	}
	if len(word) > max(t.Min.BigInt().BitLen(), t.Max.BigInt().BitLen()) {
		return nil, outside // without reading it, which takes the square of its length
	}
	huge, ok := new(big.Int).SetString(word, 10)
	if !ok || huge.Cmp(t.Min.BigInt()) < 0 || huge.Cmp(t.Max.BigInt()) > 0 {
		return nil, outside
	}
	return starlark.MakeBigInt(huge), nil
}

func (w *words) list(t problem.Type) (problem.Value, *misreading) {
	if !t.Has(problem.Counted) {
		return w.parts(t, problem.Clamp(t.Min))
	}
	length, wrong := w.value(problem.Type{Kind: problem.Int, Min: t.Min, Max: t.Max})
	if wrong != nil {
		wrong.place = "'s length"
		return nil, wrong
	}
	return w.parts(t, problem.Clamp(length))
}

// parts reads the items of a list or a tuple.
func (w *words) parts(t problem.Type, count int64) (problem.Value, *misreading) {
	items := make(starlark.Tuple, 0, max(min(count, int64(len(w.rest))), 0))
	for i := range int(count) {
		item, wrong := w.value(written(t, i))
		if wrong != nil {
			wrong.place = fmt.Sprintf("[%d]%s", i, wrong.place)
			return nil, wrong
		}
		if row, isEdge := item.(starlark.Tuple); isEdge && t.Has(problem.Parents) {
			item = append(starlark.Tuple{row[0], starlark.MakeInt(i + 2)}, row[1:]...)
		}
		items = append(items, item)
	}
	return items, nil
}

// written returns the type of item i as the judge writes it: in a list of parents, without the child.
func written(t problem.Type, i int) problem.Type {
	item := t.Item(i)
	if t.Has(problem.Parents) {
		item.Of = append(item.Of[:1:1], item.Of[2:]...)
	}
	return item
}
