package stress

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
)

const (
	// poolFactor is how many cases are drawn for each that is kept, so that both outcomes are there to choose from.
	poolFactor, leastPool = 8, 200

	// fileItems keeps a file to a few megabytes, so that reading it is not what a judge times.
	fileItems = 500_000
)

// A File is one of a problem setter's tests.
type File []Case

func (f File) has(c Case) bool {
	return slices.ContainsFunc(f, func(other Case) bool { return sameCase(c, other) })
}

// Files returns count tests of at most that many cases each. The first holds the smallest positions, they grow
// from there, and the last third reach the limits. About half of the cases lose, and many of the others are one
// step away from those.
func (s *Source) Files(ctx context.Context, count, cases int, seed uint64) ([]File, error) {
	random := rand.New(rand.NewPCG(seed, 1))
	files := make([]File, count)
	var pool []Case
	used := map[string]bool{}
	for i := range files {
		drawn, err := s.pool(ctx, i, count, max(leastPool, poolFactor*cases))
		if err != nil {
			return nil, err
		}
		if len(drawn) > 0 { // otherwise no search reaches so far, and the last pool must do
			pool = drawn
		}
		if i == count-1 {
			if files[i], err = s.extremes(ctx); err != nil {
				return nil, err
			}
			files[i] = unusedFirst(files[i], used)[:min(len(files[i]), (cases+1)/2)]
		}
		if files[i], err = s.fill(ctx, files[i], unusedFirst(pool, used), cases, i%2 == 1); err != nil {
			return nil, err
		}
		if len(files[i]) == 0 {
			return nil, errNoCases
		}
		for _, c := range files[i] {
			used[c.Position.String()] = true
		}
		random.Shuffle(len(files[i]), func(a, b int) { files[i][a], files[i][b] = files[i][b], files[i][a] })
	}
	return files, nil
}

// unusedFirst moves the cases that an earlier file holds to the end, or tests of one case would often be the same.
func unusedFirst(cases []Case, used map[string]bool) []Case {
	byUse := map[bool][]Case{}
	for _, c := range cases {
		isUsed := used[c.Position.String()]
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
	part := 1.5 * float64(i+1) / float64(files)
	pool, err := s.sample(ctx, s.boundAt(part), size)
	slices.Reverse(pool)
	return pool, err
}

// fill adds cases from the pool to a file, losing and winning by turns for as long as it has both.
func (s *Source) fill(ctx context.Context, file File, pool []Case, cases int, lose bool) (File, error) {
	byOutcome := map[bool][]Case{}
	for _, c := range pool {
		byOutcome[c.Want != game.Win] = append(byOutcome[c.Want != game.Win], c)
	}
	items := 0
	for _, c := range file {
		items += len(c.Items)
	}
	for len(file) < cases && len(byOutcome[true])+len(byOutcome[false]) > 0 {
		side := lose && len(byOutcome[true]) > 0 || len(byOutcome[false]) == 0
		c := byOutcome[side][0]
		byOutcome[side] = byOutcome[side][1:]
		if n := len(file); !side && n%4 < 2 && n > 0 && file[n-1].Want != game.Win {
			near, err := s.nearMiss(ctx, file[n-1])
			if err != nil {
				return nil, err
			}
			if near.Want == game.Win && !file.has(near) {
				c = near
			}
		}
		fits := len(file) == 0 || items+len(c.Items) <= fileItems
		if fits && !file.has(c) {
			file, items, lose = append(file, c), items+len(c.Items), !lose
		}
	}
	return file, nil
}

// nearMiss returns a winning case one step from a losing one, if the last item or the first leads to one.
func (s *Source) nearMiss(ctx context.Context, losing Case) (near Case, err error) {
	for _, i := range []int{len(losing.Items) - 1, 0} {
		for _, step := range []int64{-1, 1} {
			p := game.Position{Items: slices.Clone(losing.Items), Cols: losing.Cols}
			if p.Items[i] += step; s.shape.IsBoard() {
				p.Items[i] &= 1
			} else if s.shape.Kind == game.Piles && !s.shape.Ordered {
				slices.Sort(p.Items)
			}
			if near, err = s.value(ctx, p, s.largeWork()); near.Want == game.Win || err != nil {
				return near, err
			}
		}
	}
	return near, nil
}

// WriteAnswers writes the judge's word for each case, one to a line.
func (f File) WriteAnswers(w io.Writer, wording game.Judge) error {
	for _, c := range f {
		if _, err := fmt.Fprintln(w, judge.Word(wording, c.Want)); err != nil {
			return err
		}
	}
	return nil
}

// WriteInput writes the file as judge input. Piles whose order does not matter are mixed, the same way for the same
// case, since a solution must not count on their being sorted.
func (f File) WriteInput(w io.Writer, spec *game.Spec) error {
	positions := make([]game.Position, len(f))
	for i, c := range f {
		if positions[i] = c.Position; spec.Shape.Kind == game.Piles && !spec.Shape.Ordered {
			piles := slices.Clone(c.Items)
			random := rand.New(rand.NewPCG(uint64(piles[0]), uint64(piles[len(piles)-1])))
			random.Shuffle(len(piles), func(a, b int) { piles[a], piles[b] = piles[b], piles[a] })
			positions[i] = game.At(piles...)
		}
	}
	return judge.WriteCases(w, spec, positions)
}
