// Package answer says who wins from given positions, and by which move. It never guesses.
//
// All (answer.go) takes a quick look by search, then asks for a law, then shares its time among what is left
// (schedule.go). An oracle (oracle.go) knows what the law and a table say, which play may lead beyond (reached.go).
// A winning move (move.go) is always one that the rules themselves list: among very many, the rules' loops are
// steered towards it (steer.go, tactics.go, invert.go).
package answer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

// A Question is one valid position within the limits, or several that are played together.
type Question []game.Position

// CheckValid refuses a position that the rules say is never asked about.
func CheckValid(g game.Game, p game.Position) error {
	valid, err := g.Valid(p)
	if err == nil && !valid {
		return fmt.Errorf("the rules' valid() is false for the position %.60s", p)
	}
	return err
}

// An Answer is what was found out about a Question.
type Answer struct {
	Outcome game.Value // Win, Lose, Draw or Unknown
	Grundy  *big.Int   // nil unless it was wanted, and there is one, and it was found
	Move    string     // what a winning move leaves, or NothingLeft; empty unless it was wanted and found

	// Complete says that all that was wanted was found, or does not exist.
	Complete bool
}

// NothingLeft is the Move that leaves no position, or that is not needed because the game is already won.
const NothingLeft = "-"

// Options say what is wanted, and what may be spent on it.
type Options struct {
	Grundy, Move bool
	Time         time.Duration // for all the questions together, once Law has returned; with it, at most twice this
	Table        table.Options

	// Law is called at most once, and only if a quick search is not enough. It returns nil where there is none.
	Law func() (*law.Law, error)

	// Limit is told of each limit of steps or memory that stopped a search. It may be nil.
	Limit func(*game.LimitError)
}

// A quick look ends at whichever of these comes first: too soon for a person to notice.
const (
	glanceWork = 1 << 20
	glanceTime = 150 * time.Millisecond
)

// An inquiry is a question on its way to an answer.
type inquiry struct {
	Question
	*Answer
	size   float64
	valued bool // no search could add to Outcome and Grundy
}

// An asker answers the questions about one game.
type asker struct {
	Options
	oracle
	began   time.Time
	fork    game.Game
	search  *table.Search
	small   *table.Search   // for positions outside the limits; it keeps Grundy values
	extends map[string]bool // whether the law holds with certain items below the limits
}

func newAsker(g game.Game, options Options) *asker {
	a := &asker{Options: options, oracle: oracle{game: g, spec: g.Spec()}, extends: map[string]bool{}}
	a.began = time.Now()
	if a.Limit == nil {
		a.Limit = func(*game.LimitError) {}
	}
	a.Grundy = a.Grundy && !a.spec.Misere
	a.Table.OutcomesOnly = !a.Grundy
	a.search, a.small = table.NewSearch(g, a.Table), table.NewSearch(g, table.Options{Memory: a.Table.Memory})
	return a
}

// All answers the questions. It fails only on a mistake in the rules, or when ctx ends.
func All(ctx context.Context, g game.Game, questions []Question, options Options) ([]Answer, error) {
	a := newAsker(g, options)
	answers := make([]Answer, len(questions))
	open := make([]*inquiry, len(questions))
	for i, question := range questions {
		answers[i].Outcome = game.Unknown
		open[i] = &inquiry{Question: question, Answer: &answers[i], size: sizeOf(question)}
	}
	slices.SortStableFunc(open, func(p, q *inquiry) int { return cmp.Compare(p.size, q.size) })

	for _, stage := range []func(context.Context, []*inquiry) error{a.glance, a.consultLaw, a.schedule} {
		if open = stillOpen(open); len(open) == 0 {
			break
		}
		if err := cmp.Or(stage(ctx, open), ctx.Err()); err != nil {
			return nil, err
		}
	}
	return answers, nil
}

func stillOpen(inquiries []*inquiry) []*inquiry {
	return slices.DeleteFunc(inquiries, func(q *inquiry) bool { return q.Complete })
}

// glance searches the smallest questions, for as long as each is quick.
func (a *asker) glance(ctx context.Context, open []*inquiry) error {
	ctx, cancel := work.WithTimeout(ctx, glanceTime)
	defer cancel()
	for _, q := range open {
		err := a.attempt(ctx, q, glanceWork-a.search.Work())
		if isSpent(err) {
			return nil
		} else if err != nil || !q.Complete {
			return err
		}
	}
	return nil
}

func (a *asker) consultLaw(_ context.Context, open []*inquiry) error {
	found, err := a.Law()
	if limit, ok := errors.AsType[*game.LimitError](err); ok {
		a.Limit(limit)
		return nil
	} else if found == nil || err != nil {
		return err
	}
	if a.evaluator, err = law.Compile(found); err != nil {
		return err
	}
	a.law = found
	if _, numbered := a.game.(game.Numbered); numbered && found.States != nil {
		a.states = &oracle{spec: a.spec, law: found.States}
		a.states.evaluator, err = law.Compile(found.States)
	}
	a.consult(open)
	return err
}

// consult takes what the oracle knows of each question.
func (a *asker) consult(open []*inquiry) {
	for _, q := range open {
		if w := a.ofSum(q.Question, a.Grundy); !q.valued && w.outcome != game.Unknown {
			a.settle(q, w)
		}
	}
}

func (a *asker) settle(q *inquiry, w worth) {
	if q.Outcome = w.outcome; a.Grundy {
		q.Grundy = w.grundy
	}
	q.valued = !a.Grundy || w.grundy != nil || w.exact || w.outcome == game.Draw
	q.Complete = q.valued && (!a.Move || q.Outcome != game.Win || q.Move != "")
}

// attempt searches for whatever q still lacks, with at most so much work for its value.
func (a *asker) attempt(ctx context.Context, q *inquiry, work int64) error {
	var parts []game.State
	for _, p := range q.Question {
		states, err := a.game.Start(p)
		if err != nil {
			return err
		}
		parts = append(parts, states...)
	}
	if q.Outcome == game.Unknown {
		if err := a.value(ctx, q, parts, work); err != nil {
			return err
		}
	}
	if a.Move && q.Outcome == game.Win && q.Move == "" {
		var err error
		if q.Move, err = a.winningMove(ctx, parts); err != nil {
			return err
		}
		q.Complete = q.valued && q.Move != ""
	}
	if q.Outcome != game.Unknown && !q.valued {
		return a.value(ctx, q, parts, work)
	}
	return nil
}

func (a *asker) value(ctx context.Context, q *inquiry, parts []game.State, work int64) error {
	value, err := a.search.SumWithin(ctx, parts, work)
	if err == nil && value != game.Unknown {
		a.settle(q, worthOf(value, true))
	}
	return err
}

// isSpent reports whether err says only that time, steps or memory ran out.
func isSpent(err error) bool {
	_, limited := errors.AsType[*game.LimitError](err)
	return limited || errors.Is(err, context.DeadlineExceeded)
}
