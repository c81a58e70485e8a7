package rules

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// The limits of a shape that states none.
const (
	defaultMax   = 1e18
	defaultCount = 1e5
	defaultRow   = 1000
	defaultSide  = 100
)

// declarations collect what the top level of a file says through numbers, piles, row, grid, judge and param.
type declarations struct {
	file   *file
	judge  game.Judge
	params map[string]starlark.Value
	closed bool // the top level has ended
	line   int  // of the call in progress
}

func newDeclarations(f *file) *declarations {
	return &declarations{file: f, judge: game.DefaultJudge(), params: map[string]starlark.Value{}}
}

type declaration func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error)

func (d *declarations) builtins() starlark.StringDict {
	names := starlark.StringDict{}
	for name, declare := range map[string]declaration{
		"numbers": d.numbers, "piles": d.piles, "judge": d.setJudge, "param": d.param,
		"row": d.board("row", game.Row, defaultRow), "grid": d.board("grid", game.Grid, defaultSide),
	} {
		names[name] = starlark.NewBuiltin(name, func(
			thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple,
		) (starlark.Value, error) {
			if d.closed {
				return nil, fmt.Errorf("%s belongs at the top level of the file, outside any def", name)
			}
			d.line = int(thread.CallFrame(1).Pos.Line)
			return declare(args, kwargs)
		})
	}
	return names
}

// A shape is the value of position.
type shape struct{ game.Shape }

func (*shape) String() string        { return "shape" }
func (*shape) Type() string          { return "shape" }
func (*shape) Freeze()               {}
func (*shape) Truth() starlark.Bool  { return true }
func (*shape) Hash() (uint32, error) { return 0, fmt.Errorf("unhashable type: shape") }

func (d *declarations) numbers(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var low, high starlark.Value = starlark.MakeInt(0), starlark.Float(defaultMax)
	if err := starlark.UnpackArgs("numbers", nil, kwargs, "min?", &low, "max?", &high); err != nil {
		return nil, err
	}
	s := &shape{game.Shape{Kind: game.Numbers}}
	for _, arg := range args {
		name, ok := starlark.AsString(arg)
		if !ok || strings.TrimSpace(name) == "" || strings.ContainsFunc(name, unicode.IsControl) {
			return nil, fmt.Errorf(`numbers: %v is no name; write numbers("a", "b", max = 100)`, arg)
		}
		if slices.Contains(s.Names, name) {
			return nil, fmt.Errorf("numbers: the name %q is given twice", name)
		}
		s.Names = append(s.Names, name)
	}
	if len(args) == 0 {
		return nil, fmt.Errorf(`numbers: give a name for each number, as in numbers("n")`)
	}
	return s, d.setRange(s, low, high, len(args))
}

func (d *declarations) piles(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var low, high, count starlark.Value = starlark.MakeInt(0), starlark.Float(defaultMax), starlark.Float(defaultCount)
	s := &shape{game.Shape{Kind: game.Piles}}
	err := starlark.UnpackArgs("piles", args, kwargs,
		"min?", &low, "max?", &high, "count?", &count, "ordered?", &s.Ordered)
	if err != nil {
		return nil, err
	}
	most, err := d.positiveLimit("count", count)
	if err != nil {
		return nil, err
	}
	s.Count = int(most)
	return s, d.setRange(s, low, high, 1)
}

func (d *declarations) board(name string, kind game.Kind, side int) declaration {
	return func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var high starlark.Value = starlark.MakeInt(side)
		if err := starlark.UnpackArgs(name, args, kwargs, "max?", &high); err != nil {
			return nil, err
		}
		most, err := d.positiveLimit("max", high)
		return &shape{game.Shape{Kind: kind, Min: []int64{1}, Max: []int64{most}}}, err
	}
}

// setRange gives s the limits of n numbers.
func (d *declarations) setRange(s *shape, low, high starlark.Value, n int) (err error) {
	if s.Min, err = d.limits("min", low, n); err != nil {
		return err
	}
	if s.Max, err = d.limits("max", high, n); err != nil {
		return err
	}
	for i := range n {
		if s.Min[i] > s.Max[i] {
			return fmt.Errorf("min is %d, which is above max, %d", s.Min[i], s.Max[i])
		}
	}
	return nil
}

// limits reads one limit for each of n numbers, or one for them all.
func (d *declarations) limits(name string, v starlark.Value, n int) ([]int64, error) {
	list, ok := v.(starlark.Indexable)
	if _, text := v.(starlark.String); !ok || text {
		limit, err := d.limit(name, v)
		return slices.Repeat([]int64{limit}, n), err
	}
	if list.Len() != n {
		return nil, fmt.Errorf("%s has %d items; give one number, or a tuple of %d", name, list.Len(), n)
	}
	limits := make([]int64, n)
	for i := range limits {
		var err error
		if limits[i], err = d.limit(name, list.Index(i)); err != nil {
			return nil, err
		}
	}
	return limits, nil
}

func (d *declarations) positiveLimit(name string, v starlark.Value) (int64, error) {
	limit, err := d.limit(name, v)
	if err == nil && limit < 1 {
		err = fmt.Errorf("%s is %d, and must be at least 1", name, limit)
	}
	return limit, err
}

// limit reads an integer or a whole float, and clamps it to 64 bits.
func (d *declarations) limit(name string, v starlark.Value) (int64, error) {
	n, ok := v.(starlark.Int)
	if x, float := v.(starlark.Float); float && !math.IsInf(float64(x), 0) && math.Trunc(float64(x)) == float64(x) {
		n, ok = dialect.ParseInteger(x.String()) // by its decimal digits, so that 1e23 is 10^23
	}
	if !ok {
		return 0, fmt.Errorf("%s is %v, and must be a whole number", name, v)
	}
	limit, fits := n.Int64()
	if !fits || limit == math.MinInt64 {
		limit = int64(n.Sign()) * math.MaxInt64
		d.file.note(d.line, "%s is past 64 bits, so it is taken as %d", name, limit)
	}
	return limit, nil
}

func (d *declarations) setJudge(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	j := &d.judge
	err := starlark.UnpackArgs("judge", args, kwargs,
		"win?", &j.Win, "lose?", &j.Lose, "draw?", &j.Draw, "single?", &j.Single, "letters?", &j.Letters)
	if err != nil {
		return nil, err
	}
	for _, word := range []string{j.Win, j.Lose, j.Draw} {
		if strings.TrimSpace(word) == "" || strings.ContainsAny(word, "\r\n") {
			return nil, fmt.Errorf("judge: %q cannot be an answer; give some text on one line", word)
		}
	}
	if letters := []rune(j.Letters); len(letters) != 2 || letters[0] == letters[1] ||
		strings.ContainsFunc(j.Letters, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }) {
		return nil, fmt.Errorf(`judge: letters is %q; give two different letters, for 0 and 1, as in "HT"`, j.Letters)
	}
	return starlark.None, nil
}

func (d *declarations) param(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var name string
	var value starlark.Value
	if err := starlark.UnpackArgs("param", args, kwargs, "name", &name, "default", &value); err != nil {
		return nil, err
	}
	value, err := dialect.Setting(d.file.options.Set, name, value)
	if err != nil {
		return nil, err
	}
	d.params[name] = value
	return value, nil
}
