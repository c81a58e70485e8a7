package inner

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/verify/program"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// trialCases are enough to see whether the output tells all that a step needs, such as a loss from a draw.
	trialCases = 80
	trialUnits = 2 * work.Millisecond
	// observeUnits are ample for the runs that a subject is observed in.
	observeUnits = 400 * work.Millisecond
)

// A Recurrence holds laws of a file's whole output against one step of the game or the cached function inside.
// It serves files that ask one question, from whose state the case can be told.
type Recurrence struct {
	file  *script.File
	table *draft.Table
	seed  uint64

	prepared bool
	subject  *subject  // nil where the file is not served
	readings []reading // by field; nil where the field is no part of the state
}

// A reading takes the value of a field from the arguments of a question. It gives nil where they have none.
type reading func(args starlark.Tuple) starlark.Value

// NewRecurrence returns the recurrence of a file whose true answers are in table.
func NewRecurrence(file *script.File, table *draft.Table, seed uint64) *Recurrence {
	return &Recurrence{file: file, table: table, seed: seed}
}

// Check spends so many units on cases of all sizes. It returns what held, or else the cases at which the claim
// contradicts the rules, from small to large: it is wrong there, or one step further on.
func (r *Recurrence) Check(b *work.Budget, units int64, claim problem.Problem) (held []story.Phrase, wrong []problem.Case) {
	if !r.prepared {
		r.prepared = true
		r.prepare(b)
	}
	if r.subject == nil {
		return nil, nil
	}
	table := draft.NewTable(&stepper{r.file, r, claim})
	report, _ := program.New(table, r.seed).Check(b, units, draft.Draft{}, claim) // the caller sees the end of the context itself
	if report.Refuted != nil {
		return nil, mapped(report.Refuted, func(s draft.Sample) problem.Case { return s.Case })
	}
	if report.Reach == "" {
		return nil, nil
	}
	return []story.Phrase{story.Say("It also held against the rules, one step deep, out to %s.", report.Reach)}, nil
}

func (r *Recurrence) prepare(b *work.Budget) {
	s := subjectOf(b.Share(observeUnits), r.file, r.seed, nil)
	if s == nil || !s.askedOnce() {
		return
	}
	r.subject, r.readings = s, s.readings()
	if !slices.ContainsFunc(r.readings, func(read reading) bool { return read != nil }) || !r.faithful(b) {
		r.subject = nil
	}
}

// faithful reports whether a step from the true answers gives the true answer.
func (r *Recurrence) faithful(b *work.Budget) bool {
	truth, samples := &stepper{r.file, r, r.table.Problem}, r.table.Samples
	for i := range min(trialCases, len(samples)) {
		s := samples[i*len(samples)/min(trialCases, len(samples))]
		if got, err := truth.Answer(b.Share(trialUnits), s.Case); err == nil && got.String() != s.Answer.String() {
			return false
		}
	}
	return true
}

func (s *subject) askedOnce() bool {
	return all(s.runs, func(r *run) bool { return len(r.questions) == 1 })
}

// arguments returns a position as one tuple. A split counts as one argument, the list of its parts.
func arguments(position []starlark.Tuple, split bool) starlark.Tuple {
	if !split {
		return position[0]
	}
	return starlark.Tuple{starlark.Tuple(mapped(position, func(part starlark.Tuple) starlark.Value {
		if len(part) == 1 {
			return part[0]
		}
		return part
	}))}
}

// caseOf returns the case that is like that of a run, but asks about another position.
func (r *Recurrence) caseOf(root *run, position []starlark.Tuple) (problem.Case, bool) {
	if !root.split && len(position) != 1 {
		return problem.Case{}, false
	}
	values, args := slices.Clone(root.Values), arguments(position, root.split)
	for field, read := range r.readings {
		if read != nil {
			values[field] = read(args)
		}
	}
	c, err := r.file.Build(root.budget, func(field int, t problem.Type) (problem.Value, error) {
		if !hasType(values[field], t) {
			return nil, errOutOfReach
		}
		return values[field], nil
	})
	if c.Number = root.Number; err != nil {
		return c, false
	}
	s := r.subject
	other, _ := s.supposing(root.budget, c, nil, 0)
	return c, keyOf(other.roots) == keyOf(position) && s.state(other, nil).String() == s.state(root, nil).String()
}

// hasType reports whether a value is of the kind that Build takes on trust.
func hasType(v starlark.Value, t problem.Type) bool {
	switch v := v.(type) {
	case starlark.Int:
		return t.Kind == problem.Int
	case starlark.String:
		return t.Kind == problem.Choice || t.Has(problem.Text)
	case starlark.Tuple:
		fits := t.Kind == problem.List && !t.Has(problem.Text) || t.Kind == problem.Tuple && len(v) == len(t.Of)
		for i := 0; fits && i < len(v); i++ {
			fits = hasType(v[i], t.Item(i))
		}
		return fits
	}
	return false
}

// readings finds for each field the plainest reading that gave it in every run, but for the order of a list.
func (s *subject) readings() (found []reading) {
	argsOf := func(r *run) starlark.Tuple { return arguments(r.roots, r.split) }
	first := s.runs[len(s.runs)-1]
	for field := range first.Values {
		candidates := readingsOf(argsOf(first), first.Values[field], func(args starlark.Tuple) starlark.Value { return args }, 0)
		at := slices.IndexFunc(candidates, func(read reading) bool {
			return all(s.runs, func(r *run) bool { return alike(read(argsOf(r)), r.Values[field]) })
		})
		if found = append(found, nil); at >= 0 {
			found[field] = candidates[at]
		}
	}
	return found
}

func alike(a, b starlark.Value) bool {
	if a == nil || a.Type() != b.Type() {
		return false
	}
	return a.String() == b.String() || starlark.Len(a) > 0 && sortedItems(a).String() == sortedItems(b).String()
}

// readingsOf lists the ways to make a value like want from what read gives, or from an item of that.
func readingsOf(args starlark.Tuple, want starlark.Value, read reading, depth int) (list []reading) {
	const deepest = 2
	then := func(next func(starlark.Value) starlark.Value) reading {
		return func(args starlark.Tuple) starlark.Value {
			if v := read(args); v != nil {
				return next(v)
			}
			return nil
		}
	}
	switch want := want.(type) {
	case starlark.Int:
		for _, size := range []reading{read, then(lengthOf)} {
			if n, ok := size(args).(starlark.Int); ok {
				list = append(list, shifted(size, want.Sub(n)))
			}
		}
	case starlark.String:
		list = append(list, read, then(joined))
	default:
		list = append(list, read)
	}
	items, _ := read(args).(starlark.Tuple)
	for i := 0; i < min(len(items), mostNumbers) && depth < deepest; i++ {
		list = append(list, readingsOf(args, want, then(func(v starlark.Value) starlark.Value {
			if items, ok := v.(starlark.Tuple); ok && i < len(items) {
				return items[i]
			}
			return nil
		}), depth+1)...)
	}
	return list
}

func shifted(read reading, by starlark.Int) reading {
	return func(args starlark.Tuple) starlark.Value {
		if n, ok := read(args).(starlark.Int); ok {
			return n.Add(by)
		}
		return nil
	}
}

func lengthOf(v starlark.Value) starlark.Value {
	if starlark.Len(v) < 0 {
		return nil
	}
	return starlark.MakeInt(starlark.Len(v))
}

// joined returns the word that a tuple of letters or digits spells.
func joined(v starlark.Value) starlark.Value {
	letters, ok := v.(starlark.Tuple)
	if !ok {
		return nil
	}
	return starlark.String(strings.Join(mapped(letters, func(letter starlark.Value) string { return strings.Trim(letter.String(), `"`) }), ""))
}
