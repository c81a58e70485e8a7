package keyed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// The limits that a law is made for, unless the table itself goes further.
const longest, largest = 100_000, 1_000_000_000_000_000_000

// rows are a table as a problem: a file of readers, and the answers that were printed.
type rows struct {
	*script.File
	header  string
	words   bool           // or lists
	sorted  bool           // every list is in order, so that its order is taken not to matter
	samples []draft.Sample // the smallest first
}

// Answer implements problem.Problem. A search has all the answers that it may have from the start.
func (*rows) Answer(*work.Budget, problem.Case) (problem.Answer, error) {
	return nil, &game.LimitError{What: "the table has no such row"}
}

// Fork implements problem.Problem.
func (r *rows) Fork() problem.Problem { return r }

func newRows(ctx context.Context, t *printed.Table) (*rows, error) {
	keys := make([]string, len(t.Values))
	for i := range keys {
		keys[i] = t.Key(i)
	}
	r := &rows{words: t.Layout == printed.Words}
	err := r.describe(keys)
	if err == nil {
		r.File, err = script.Load(ctx, "table", []byte(r.header), script.Options{})
	}
	if err != nil {
		return nil, err
	}
	b, answers := work.New(ctx, work.Unlimited), map[string]string{}
	for i, key := range keys {
		c, err := r.parse(b, key)
		if err != nil {
			return nil, err
		}
		answer := answerOf(t, i)
		if earlier, repeated := answers[key]; !repeated {
			answers[key], r.samples = answer, append(r.samples, draft.Sample{Case: c, Answer: problem.Answer{answer}})
		} else if earlier != answer {
			return nil, fmt.Errorf("%s has both the answers %s and %s; keep one table to a file", key, earlier, answer)
		}
	}
	slices.SortFunc(r.samples, func(a, b draft.Sample) int {
		aItems, aLargest := draft.Measure(a.Values)
		bItems, bLargest := draft.Measure(b.Values)
		return cmp.Or(cmp.Compare(aItems, bItems), cmp.Compare(aLargest, bLargest), cmp.Compare(mix(a), mix(b)))
	})
	return r, nil
}

// mix orders rows of one size by chance, so that those held back are of every kind.
func mix(s draft.Sample) uint32 { return crc32.ChecksumIEEE([]byte(s.Key())) }

func answerOf(t *printed.Table, i int) string {
	switch v := t.Values[i]; {
	case t.Outcomes:
		return game.Value(v).String()
	case t.Words[v] != "":
		return t.Words[v]
	case t.Exact != nil:
		return t.Exact[i].RatString()
	default:
		return strconv.FormatInt(v, 10)
	}
}

// describe writes the readers. They allow nothing shorter or smaller than the table shows.
func (r *rows) describe(keys []string) error {
	if r.words {
		letters := slices.Compact(slices.Sorted(strings.SplitSeq(strings.Join(keys, ""), "")))
		shortest := len(slices.MinFunc(keys, func(a, b string) int { return len(a) - len(b) }))
		r.header = fmt.Sprintf("s = read_word(%q, (%d, %d))\n", strings.Join(letters, ""), shortest, longest)
		return nil
	}
	shortest, least := longest, int64(math.MaxInt64)
	r.sorted = true
	for _, key := range keys {
		items, err := parseList(key)
		if err != nil {
			return err
		}
		shortest, least = min(shortest, len(items)), min(least, slices.Min(items))
		r.sorted = r.sorted && slices.IsSorted(items)
	}
	if least < 0 {
		least = -largest
	}
	r.header = fmt.Sprintf("n = read_int(%d, %d)\na = read_ints(n, %d, %d, sorted = %v)\n",
		shortest, longest, least, int64(largest), starlark.Bool(r.sorted))
	return nil
}

func parseList(key string) (items []int64, err error) {
	for word := range strings.FieldsFuncSeq(key, func(r rune) bool { return strings.ContainsRune(", ()[]", r) }) {
		item, err := judge.ParseInt(word)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if items == nil {
		return nil, errors.New("the list is empty")
	}
	return items, nil
}

// parse returns the case of a word or a list, if it is of a kind that the table shows.
func (r *rows) parse(b *work.Budget, key string) (problem.Case, error) {
	values := []problem.Value{starlark.String(strings.ToLower(key))}
	if !r.words {
		items, err := parseList(key)
		if err != nil {
			return problem.Case{}, err
		}
		if r.sorted {
			slices.Sort(items)
		}
		values = []problem.Value{problem.Number(int64(len(items))), problem.Numbers(items...)}
	}
	c, err := r.Build(b, problem.Given(values))
	if invalid, ok := errors.AsType[*problem.Invalid](err); ok {
		return c, errors.New(invalid.Reason)
	}
	return c, err
}
