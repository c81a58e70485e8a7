package stress

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// poolFactor is how many cases are drawn for each that is kept, so that all verdicts are there to choose from.
	poolFactor, leastPool = 8, 200

	// fileItems keeps a file to a few megabytes, so that reading it is not what a judge times.
	fileItems = 500_000

	// nearTries is how many neighbours of a case are tried for one with another output.
	nearTries = 4
)

// A File is one input of a judge's.
type File []Case

// Input returns the file as judge input.
func (f File) Input() string {
	texts := make([]judge.Text, len(f))
	for i, c := range f {
		texts[i] = c.Text
	}
	return judge.Join(texts...)
}

// Output returns the right output.
func (f File) Output() string {
	var output strings.Builder
	for _, c := range f {
		for _, line := range c.Want {
			output.WriteString(line + "\n")
		}
	}
	return output.String()
}

// Files returns count tests of at most that many cases each. The first holds the smallest cases, they grow from
// there, and the last third reach the limits. The outputs take turns, and many cases are one step from one with
// another output.
func (s *Source) Files(ctx context.Context, count, cases int, seed uint64) ([]File, error) {
	random := rand.New(rand.NewPCG(seed, 1))
	files, used := make([]File, count), map[string]bool{}
	var pool []Case
	var written Tally
	for i := range files {
		drawn, err := s.pool(ctx, i, count, max(leastPool, poolFactor*cases))
		if err != nil {
			return nil, err
		}
		if len(drawn) > 0 { // otherwise no search reaches so far, and the last pool must do
			pool = drawn
		}
		f := &filling{Source: s, most: cases, has: map[string]bool{}}
		if i == count-1 {
			extremes, err := s.extremes(ctx)
			if err != nil {
				return nil, err
			}
			for _, c := range unusedFirst(extremes, used)[:min(len(extremes), (cases+1)/2)] {
				f.add(c)
			}
		}
		if err := f.fill(ctx, byOutput(unusedFirst(pool, used)), written); err != nil {
			return nil, err
		} else if len(f.file) == 0 {
			return nil, errNoCases
		}
		maps.Copy(used, f.has)
		written.count(f.file)
		random.Shuffle(len(f.file), func(a, b int) { f.file[a], f.file[b] = f.file[b], f.file[a] })
		if files[i], err = s.inOrder(ctx, f.file); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// unusedFirst moves the cases that an earlier file holds to the end, or tests of one case would often be the same.
func unusedFirst(cases []Case, used map[string]bool) []Case {
	byUse := map[bool][]Case{}
	for _, c := range cases {
		isUsed := used[c.Key()]
		byUse[isUsed] = append(byUse[isUsed], c)
	}
	return append(byUse[false], byUse[true]...)
}

// pool returns the cases that file i chooses from, the most wanted first.
func (s *Source) pool(ctx context.Context, i, files, size int) ([]Case, error) {
	if i == 0 && files > 1 {
		if small, err := s.small(ctx, size); len(small) > 0 || err != nil {
			return small, err
		}
	}
	pool, err := s.sample(ctx, s.sizeAt(1.5*float64(i+1)/float64(files)), size)
	slices.Reverse(pool)
	return pool, err
}

// byOutput groups cases by their outputs, and keeps their order. Of a few verdicts, the commonest comes first.
func byOutput(cases []Case) (groups [][]Case) {
	place := map[string]int{}
	for _, c := range cases {
		output := c.Want.String()
		if _, ok := place[output]; !ok {
			place[output], groups = len(groups), append(groups, nil)
		}
		groups[place[output]] = append(groups[place[output]], c)
	}
	if len(groups) <= fewOutputs {
		slices.SortStableFunc(groups, func(a, b []Case) int { return cmp.Compare(len(b), len(a)) })
	}
	return groups
}

// A filling is a file in the making.
type filling struct {
	*Source
	file  File
	batch judge.Batch
	has   map[string]bool
	items int64
	most  int
}

// add takes a case if it is new, and the file has room for it.
func (f *filling) add(c Case) bool {
	items := f.items + inputs.Items(c.Case)
	if len(f.file) == f.most || len(f.file) > 0 && items > fileItems || f.has[c.Key()] || !f.batch.Add(c.Text) {
		return false
	}
	f.file, f.items, f.has[c.Key()] = append(f.file, c), items, true
	return true
}

// fill adds a case from each group in turn, beginning with the verdict that earlier files have least of.
// For every other case of the commonest verdict it prefers a near miss.
func (f *filling) fill(ctx context.Context, groups [][]Case, earlier Tally) error {
	b, verdicts := work.New(ctx, f.stageWork), len(groups) <= fewOutputs
	turn := 0
	for i, group := range groups {
		if verdicts && earlier.Outputs[group[0].Want.String()] < earlier.Outputs[groups[turn][0].Want.String()] {
			turn = i
		}
	}
	for ; len(f.file) < f.most && len(groups) > 0; turn++ {
		i := turn % len(groups)
		c := groups[i][0]
		if n := len(f.file); verdicts && i == 0 && n > 0 && n%4 < 2 {
			var err error
			if c, err = f.nearMiss(b, f.file[n-1], c); err != nil {
				return err
			}
		}
		if !f.add(c) {
			turn-- // the next of this group may fit
		}
		if groups[i] = groups[i][1:]; len(groups[i]) == 0 {
			groups, turn = slices.Delete(groups, i, i+1), i-1
		}
	}
	return nil
}

// nearMiss returns a case one step from last that has the output of fallback, or else fallback.
func (f *filling) nearMiss(b *work.Budget, last, fallback Case) (Case, error) {
	for try := 0; try < nearTries && last.Want.String() != fallback.Want.String(); try++ {
		near, ok, err := f.neighbour(b, last.Case)
		if err != nil || ok && near.Want.String() == fallback.Want.String() {
			return near, err
		}
	}
	return fallback, nil
}
