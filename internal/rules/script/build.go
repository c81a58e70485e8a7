package script

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/work"
)

// A builder is the state of one call of Build.
type builder struct {
	choose   problem.Chooser
	made     problem.Case
	types    []problem.Type // of its values
	promised int            // counts the promises
	layout   *problem.Cases // set for the dry run of findLayout, which checks nothing and ends at read_cases
}

var errLayoutFound = errors.New("the layout is found")

// Build implements problem.Problem.
func (f *File) Build(b *work.Budget, choose problem.Chooser) (problem.Case, error) {
	r := f.newRun(b)
	r.builder = &builder{choose: choose}
	err := r.build()
	return r.made, err
}

func (r *run) build() error {
	if r.options.Interpret {
		return r.interpret(&r.building, r.keepBuilding)
	}
	return r.buildCompiled()
}

// findLayout fills in what the arguments of read_cases say, by running the file up to there on the least values.
func (f *File) findLayout(ctx context.Context) error {
	if f.casesAt < 0 {
		return nil
	}
	r := f.newRun(work.New(ctx, work.Unlimited))
	r.builder = &builder{layout: &f.spec.Cases, choose: func(_ int, t problem.Type) (problem.Value, error) {
		return least(t), nil
	}}
	if err := r.build(); !errors.Is(err, errLayoutFound) {
		return err
	}
	return nil
}

// least returns a value with the least lengths and numbers that t allows, whatever its form promises.
func least(t problem.Type) problem.Value {
	switch t.Kind {
	case problem.Int:
		return t.Min
	case problem.Choice:
		return starlark.String(t.Words[0])
	case problem.List:
		return t.Make(slices.Repeat([]problem.Value{least(t.Of[0])}, int(problem.Clamp(t.Min))))
	}
	var items []problem.Value
	for _, column := range t.Of {
		items = append(items, least(column))
	}
	return t.Make(items)
}

func buildFunctions() map[string]function {
	functions := map[string]function{"read_cases": readCases, "require": require, "limit_total": limitTotal}
	for name, reader := range readers {
		functions[name] = reader.readField
	}
	return functions
}

func (r reader) readField(c call) (starlark.Value, error) {
	field := len(c.made.Values)
	t, total, err := r.typeOfField(c, field)
	if err != nil {
		return nil, err
	}
	v, err := c.choose(field, t)
	if err != nil {
		return nil, c.stop(err)
	}
	c.made.Values, c.types = append(c.made.Values, v), append(c.types, t)
	if c.layout != nil {
		return v, nil
	}
	if err := c.meter.Spend(checkSteps(t, v)); err != nil {
		return nil, err
	}
	if err := t.Check(c.spec.Fields[field].Name, v); err != nil {
		return nil, c.invalid(false, "%v", err)
	}
	if total == nil {
		return v, nil
	}
	amount, isInt := v.(starlark.Int)
	if !isInt {
		amount = starlark.MakeInt(starlark.Len(v))
	}
	return v, c.share(amount, total)
}

// A reading is the last call of a field's reader, with what typeOf made of it.
type reading struct {
	args   starlark.Tuple
	kwargs []starlark.Tuple
	t      problem.Type
	total  starlark.Value
}

// typeOfField is typeOf. A search builds a million cases, and most readers have the same arguments in each.
func (r reader) typeOfField(c call, field int) (t problem.Type, total starlark.Value, err error) {
	if c.readings == nil {
		c.readings = make([]reading, len(c.spec.Fields))
	}
	last := &c.readings[field]
	if last.args != nil && areSame(c.args, last.args) && slices.EqualFunc(c.kwargs, last.kwargs, areSame) {
		return last.t, last.total, nil
	}
	if t, total, err = r.typeOf(c); err == nil && !c.options.Interpret { // the interpreter writes over its arguments
		*last = reading{c.args, c.kwargs, t, total}
	}
	return t, total, err
}

func areSame(xs, ys starlark.Tuple) bool {
	return slices.EqualFunc(xs, ys, func(x, y starlark.Value) bool {
		a, isTuple := x.(starlark.Tuple)
		if b, bothTuples := y.(starlark.Tuple); isTuple && bothTuples {
			return areSame(a, b)
		}
		return IsSame(x, y)
	})
}

// checkSteps returns about how long it takes to check a value.
func checkSteps(t problem.Type, v problem.Value) float64 {
	const stepsForAReader, itemsInAStep = 8, 2
	items := float64(max(starlark.Len(v), 0))
	if t.Kind == problem.List && items > 0 {
		items *= float64(max(starlark.Len(v.(starlark.Indexable).Index(0)), 1))
	}
	return stepsForAReader + items/itemsInAStep
}

func (c call) share(amount starlark.Int, total starlark.Value) error {
	share := problem.Share{Amount: problem.Clamp(amount), Max: math.MaxInt64}
	if total != starlark.None {
		most, err := wholeNumber(total)
		if err != nil {
			return fmt.Errorf("%s: the total %w", c.name, err)
		}
		share.Max = problem.Clamp(most)
	}
	if share.Amount > share.Max {
		text := c.spec.Totals[len(c.made.Shares)].Text
		return c.invalid(true, "%s is %v, and its total must be at most %d", text, amount, share.Max)
	}
	c.made.Shares = append(c.made.Shares, share)
	return nil
}

func (c call) invalid(promise bool, format string, args ...any) error {
	return c.stop(&problem.Invalid{
		Field: max(len(c.made.Values)-1, 0), Line: c.line(), Reason: fmt.Sprintf(format, args...), Promise: promise,
	})
}

// line returns that of the reader or the promise that is being called.
func (c call) line() int {
	if roleOf(c.name) == promises {
		return lineOf(c.promise())
	}
	return c.spec.Fields[len(c.made.Values)-1].Line
}

func (c call) promise() syntax.Stmt { return c.Tree.Stmts[c.promiseAt[c.promised-1]] }

func require(c call) (starlark.Value, error) {
	c.promised++
	var condition starlark.Value
	if err := c.unpack("condition", &condition); err != nil || c.layout != nil || condition.Truth() {
		return starlark.None, err
	}
	return nil, c.invalid(true, "the case breaks %s", strings.Join(strings.Fields(c.Excerpt(c.promise())), " "))
}

func limitTotal(c call) (starlark.Value, error) {
	c.promised++
	var amount starlark.Int
	var most starlark.Value
	if err := c.unpack("amount", &amount, "max", &most); err != nil || c.layout != nil {
		return starlark.None, err
	}
	return starlark.None, c.share(amount, most)
}

func readCases(c call) (starlark.Value, error) {
	if c.layout == nil {
		return problem.Number(1), nil
	}
	var most, until, count starlark.Value
	if err := c.unpack("max??", &most, "until??", &until, "count??", &count); err != nil {
		return nil, err
	}
	if most != nil {
		n, err := wholeNumber(most)
		if err != nil {
			return nil, fmt.Errorf("read_cases: max %w", err)
		}
		c.layout.Max = problem.Clamp(n)
	}
	switch words, isText := until.(starlark.String); {
	case until != nil && (!isText || count != nil):
		return nil, errors.New(`read_cases: until stands without count, and takes the words that end the input, ` +
			`as in "0 0", or "" for the end of the file`)
	case until != nil:
		c.layout.Layout, c.layout.Until = problem.Terminated, strings.Join(strings.Fields(string(words)), " ")
	case count != nil && (c.layout.Count < 0 || count.Type() != "int"):
		return nil, errors.New("read_cases: count must be the name of an integer that was read before, as in count = t")
	case count != nil:
		c.layout.Layout = problem.CountInField
	case most == nil:
		return nil, errors.New(`read_cases: give the most cases, as in read_cases(100), or until = "0 0"`)
	default:
		c.layout.Layout = problem.CountFirst
	}
	return nil, c.stop(errLayoutFound)
}
