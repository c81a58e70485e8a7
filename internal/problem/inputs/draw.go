package inputs

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	mostAttempts = 6000 // of one draw: enough for a promise that one attempt in a thousand keeps
	mostLucky    = 32   // styles remembered for each field
	luckyItems   = 6    // a shorter list keeps a promise by chance, whatever its style

	// A case of more than longCase items is too costly to try many styles on: they are tried on short cases first.
	longCase, rehearsalLength, rehearsals = 2000, 16, 6
)

// Draw returns a valid case within a size, in a style of its own choice.
// Where the promises demand it the case is smaller than asked, or a little larger. It may fail with ErrNoCase.
func (s *Source) Draw(b *work.Budget, size Size) (problem.Case, error) {
	if err := s.findLengths(b); err != nil {
		return problem.Case{}, err
	}
	return s.newDrawing(size).finish(b)
}

// A drawing is a case in the making.
type drawing struct {
	*Source
	size   Size
	values []problem.Value // of the last attempt; a nil one is drawn anew
	styles []uint64
	caps   []int64 // by field: a scale that repair has lowered, or Limit
	slack  int64   // what is added to a size that has proved too small

	attempts int
	mutated  int                                   // the field to change a little in the next attempt, or -1
	watch    func(field int, t problem.Type) error // sees each type, and may end the drawing
}

func (s *Source) newDrawing(size Size) *drawing {
	fields := len(s.spec.Fields)
	return &drawing{
		Source: s, size: size, mutated: -1,
		values: make([]problem.Value, fields), styles: make([]uint64, fields), caps: slices.Repeat([]int64{Limit}, fields),
	}
}

// finish makes attempts until one is valid. Most failures get other values; every so often a field is made smaller.
func (d *drawing) finish(b *work.Budget) (problem.Case, error) {
	for failures, first, held := 0, -1, 0; d.attempts < mostAttempts; d.attempts++ {
		c, err := d.build(b, d.choose)
		invalid, failed := errors.AsType[*problem.Invalid](err)
		if !failed {
			if err == nil && d.attempts > 0 {
				d.remember()
			}
			return c, err
		}
		items := itemsOf(starlark.Tuple(d.values[:invalid.Field+1]))
		if invalid.Promise && items > longCase && d.lucky[invalid.Field] == nil {
			if err := d.rehearse(b, invalid.Field); err != nil {
				return c, err
			}
		}
		if first < 0 {
			first = invalid.Field
		}
		switch failures++; {
		case invalid.Field > first && held < d.patience(items)/2:
			// An earlier promise has been kept at last, so its fields stay for a while.
			d.values[invalid.Field], d.mutated, failures, held = nil, -1, 0, held+1
		case failures < d.patience(items):
			d.retry(invalid.Field)
		default:
			failures, held = 0, 0
			d.retreat(invalid.Field)
		}
	}
	return problem.Case{}, ErrNoCase
}

// patience returns how many attempts of that many items are worth making before a smaller case is tried.
// The size that was asked for gets more of them than those to which the drawing retreats.
func (d *drawing) patience(items int64) int {
	most := int64(48)
	if d.slack == 0 && slices.Min(d.caps) == Limit {
		most = 400
	}
	return int(min(max(200_000/(items+1), 3), most))
}

func (d *drawing) choose(field int, t problem.Type) (problem.Value, error) {
	if d.watch != nil {
		if err := d.watch(field, t); err != nil {
			return nil, err
		}
	}
	if lengths := d.spec.Fields[field].Lengths; t.Has(problem.Graph) && len(lengths) == 2 && lengths[0] != lengths[1] {
		if lengths[0] >= 0 {
			d.countsEdges[lengths[0]] = true
		}
	}
	if v := d.given(d.size, field, t); v != nil {
		d.values[field] = v
		return v, nil
	}
	if d.values[field] == nil {
		d.styles[field] = d.nextStyle(field)
	}
	p := d.newPen(d.styles[field])
	p.earlier, p.full = d.values[:field], d.size.of(field).Full
	t = d.narrow(field, t)
	exact := p.full && d.attempts == 0 && (d.isLength[field] || d.watch != nil)
	switch {
	case d.values[field] == nil && exact && t.Kind == problem.Int:
		d.values[field] = t.Max
	case d.values[field] == nil:
		d.values[field] = p.draw(t, d.isLength[field], d.attempts > 0)
	case field == d.mutated:
		d.values[field] = p.fit(t, p.mutate(t, p.fit(t, d.values[field])))
	default:
		d.values[field] = p.fit(t, d.values[field])
	}
	return d.values[field], nil
}

func (d *drawing) nextStyle(field int) uint64 {
	if lucky := d.lucky[field]; d.attempts > 0 && len(lucky) > 0 && d.random.IntN(3) > 0 {
		return lucky[d.random.IntN(len(lucky))]
	}
	return d.random.Uint64()
}

// narrow returns the part of a field's type from which this attempt draws.
func (d *drawing) narrow(field int, t problem.Type) problem.Type {
	size := d.size.of(field)
	length, magnitude := min(size.Length, Limit-d.slack)+d.slack, min(size.Magnitude, Limit-d.slack)+d.slack
	if _, own := d.size.Fields[field]; !own {
		if d.countsEdges[field] && !size.Full && length < longCase {
			length *= 1 + int64(d.styles[field]%3) // as many edges as vertices would leave every graph sparse
		}
		magnitude = max(magnitude, d.indexRange(field, t))
	}
	length, magnitude = min(length, d.caps[field]), min(magnitude, d.caps[field])
	if t.Kind == problem.Int && d.isLength[field] {
		t.Max = clampInt(t, problem.Number(length))
		return t
	}
	return narrow(t, length, magnitude)
}

// indexRange returns the largest length that is also a limit of the field: its integers may then be places in a list.
func (d *drawing) indexRange(field int, t problem.Type) (largest int64) {
	for _, part := range t.Of {
		largest = max(largest, d.indexRange(field, part))
	}
	for _, used := range d.spec.Fields[field].Uses {
		if n := magnitudeOf(d.values[used]); t.Kind == problem.Int && d.isLength[used] && abs(problem.Clamp(t.Max)-n) <= 1 {
			largest = max(largest, n+1)
		}
	}
	return largest
}

// retry changes the field that failed, or one before it.
func (d *drawing) retry(failed int) {
	d.mutated = -1
	switch field := d.random.IntN(failed + 1); d.random.IntN(8) {
	case 0:
		d.mutated = failed
	case 1:
		d.mutated = field
	case 2:
		d.values[field] = nil
	case 3, 4:
		clear(d.values[field:])
	default:
		d.values[failed] = nil
	}
}

// retreat halves the scale of one field. Once none can be halved, it starts again with a little more room.
func (d *drawing) retreat(failed int) {
	for _, field := range d.random.Perm(failed + 1) {
		scale := min(d.caps[field], max(magnitudeOf(d.values[field]), longest(d.values[field])))
		if scale > 2 && d.size.Fixed[field] == nil {
			d.caps[field] = scale / 2
			if scale > 1<<20 && !d.isLength[field] {
				d.caps[field] >>= d.random.IntN(8) // sixty halvings would take too long
			}
			clear(d.values[field:])
			return
		}
	}
	d.slack = grown(d.slack)
	clear(d.values)
	for field := range d.caps {
		d.caps[field] = Limit
	}
}

// longest returns the length of the longest list or word within v.
func longest(v problem.Value) (length int64) {
	if items, ok := v.(starlark.Tuple); ok {
		for _, item := range items {
			length = max(length, longest(item))
		}
	}
	return max(length, int64(starlark.Len(v)))
}

func (d *drawing) remember() {
	for field, v := range d.values {
		if itemsOf(v) >= luckyItems {
			lucky := append(d.lucky[field], d.styles[field])
			d.lucky[field] = lucky[max(len(lucky)-mostLucky, 0):]
		}
	}
}

// rehearse draws short cases, to learn which styles keep the promise after a field.
func (d *drawing) rehearse(b *work.Budget, field int) error {
	d.lucky[field] = []uint64{}
	for range rehearsals {
		short := d.newDrawing(Size{Length: rehearsalLength, Magnitude: d.size.of(field).Magnitude, Full: true})
		if _, err := short.finish(b); errors.Is(err, ErrNoCase) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}
