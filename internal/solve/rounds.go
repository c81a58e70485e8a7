package solve

import (
	"context"
	"errors"
	"sync"

	"github.com/dabiao/dabiao/internal/find"
	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	// beforeRounds stands for a round, where something is tried ahead of the first.
	beforeRounds = -1
	// quickRounds are those in which both kinds of law are waited for. Later, a law of outcomes ends the search.
	quickRounds = 2
	// sieveRound is the one after which a list of the losing positions will do in place of a formula.
	sieveRound = 1
	// wholeShare is the part of the remaining time for which a round waits for the table of everything.
	wholeShare = 0.55
	// lastRound ends a search that has time left, since by then every survey has reached its greatest size.
	lastRound = 14
)

// A search looks for the law of one game of numbers or piles, in rounds of ever larger tables and effort.
type search struct {
	game    game.Game
	options Options

	outcomes, grundy *hunter // the first is nil where only Grundy values will do, the second under misère play
	free             []func()
	whole            *wholeTable
}

// findings are the laws that passed. Either may be nil.
type findings struct{ outcomes, grundy *finding }

func (f findings) any() bool { return f.outcomes != nil || f.grundy != nil }

func newSearch(g game.Game, needGrundy bool, options Options) *search {
	s := &search{game: g, options: options}
	hire := func(grundy bool) *hunter {
		h, free := newHunter(g, grundy, options)
		s.free = append(s.free, free)
		return h
	}
	if !needGrundy {
		s.outcomes = hire(false)
	}
	if needGrundy || !g.Spec().Misere {
		s.grundy = hire(true)
	}
	return s
}

func (s *search) close() {
	for _, free := range s.free {
		free()
	}
}

// solveNumbers returns a checked law of the Grundy values of a game of numbers, or nil if there is none in time.
func solveNumbers(ctx context.Context, g game.Game, options Options) (*finding, error) {
	s := newSearch(g, true, options)
	defer s.close()
	found, err := s.run(ctx)
	return found.grundy, err
}

// run returns what it finds before ctx ends.
func (s *search) run(ctx context.Context) (found findings, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		if cancel(); s.whole != nil {
			<-s.whole.done
		}
		err = unlessLimit(err)
	}()
	first := s.hunters()[0]
	if err := first.grow(ctx, 0); err != nil || first.blocked() != nil {
		return found, err
	}
	work, tabulable := wholeWork(ctx, s.game)
	if tabulable && work <= cheapWhole {
		s.whole = startWhole(ctx, s.game, s.outcomes == nil, s.options)
		soon, cancel := share(ctx, tableShare) // the rules may be slower than their count of moves suggests
		defer cancel()
		if err := s.awaitWhole(soon); err != nil {
			return found, err
		}
	}
	if found, err = s.decompose(ctx); found.any() || err != nil {
		return found, err
	}
	if found, err = s.detour(ctx, beforeRounds); found.any() || err != nil {
		return found, err
	}
	for round := 0; round <= lastRound; round++ {
		for _, h := range s.hunters() {
			h.hurried = tabulable && s.whole == nil
		}
		if found, err = s.round(ctx, round); found.any() || unlessLimit(err) != nil {
			return found, err
		} else if err != nil {
			break
		}
		if found, err = s.detour(ctx, round); found.any() || err != nil {
			return found, err
		}
		if !tabulable {
			continue
		}
		// The table of everything is made beside one more round, which may yet find a formula.
		if s.whole == nil && (round > 0 || len(s.game.Spec().Shape.Names) == 1 || s.game.Spec().HasStart) {
			s.whole = startWhole(ctx, s.game, s.outcomes == nil, s.options)
		} else if s.whole != nil && round > 0 {
			if found, err = s.packWhole(ctx, wholeShare); found.any() || err != nil {
				return found, err
			}
			tabulable = !s.whole.finished()
		}
	}
	if tabulable && s.whole != nil {
		return s.packWhole(ctx, 1)
	}
	return found, nil
}

// detour tries what may follow a round that found nothing.
func (s *search) detour(ctx context.Context, round int) (found findings, err error) {
	switch {
	case round <= 0 && round == s.octalRound() && s.grundy != nil && s.grundy.whole == nil:
		found.grundy, err = s.grundy.unmasked(ctx, s.game, s.options)
	case round == sieveRound && s.outcomes != nil:
		found.outcomes, err = s.outcomes.sieved(ctx, s.game)
	}
	if err != nil {
		return findings{}, err
	}
	return found, nil
}

// octalRound returns the round after which to look for an octal game in disguise. Where states explode,
// the first round would spend its time on checks that can reach nothing new.
func (s *search) octalRound() int {
	if s.game.Spec().HasStart && len(itemsOf(s.hunters()[0].survey.values(0))) < longestMatch {
		return beforeRounds
	}
	return 0
}

func (s *search) hunters() []*hunter {
	var hunters []*hunter
	for _, h := range []*hunter{s.outcomes, s.grundy} {
		if h != nil {
			hunters = append(hunters, h)
		}
	}
	return hunters
}

// awaitWhole hands the table of everything to the hunters that it can serve.
func (s *search) awaitWhole(ctx context.Context) error {
	whole, err := s.whole.wait(ctx)
	for _, h := range s.hunters() {
		if whole != nil && (!h.grundy || whole.Summary().Grundy) {
			h.whole = whole
		}
	}
	return err
}

// packWhole waits for the table of everything for a part of the remaining time, and returns it as a law.
func (s *search) packWhole(ctx context.Context, part float64) (found findings, err error) {
	waiting, cancel := share(ctx, part)
	defer cancel()
	if err := s.awaitWhole(waiting); err != nil {
		return found, err
	}
	// A finished table is worth the moment that it takes to pack, even at the end of the time.
	ctx = context.WithoutCancel(ctx)
	if s.grundy != nil && s.grundy.whole != nil {
		found.grundy, err = s.grundy.packed(ctx)
	}
	if !found.any() && err == nil && s.outcomes != nil && s.outcomes.whole != nil {
		found.outcomes, err = s.outcomes.packed(ctx)
	}
	return found, err
}

// effort returns how widely a round searches. For one number, a longer table helps more often than a wider search.
func (s *search) effort(round int) int {
	if len(s.game.Spec().Shape.Names) != 1 {
		return min(round, find.MaxEffort)
	}
	if efforts := []int{0, 1, 0, 2, 0, 0, find.MaxEffort}; round < len(efforts) {
		return efforts[round]
	}
	return 0
}

// round hunts for both kinds of law at once. What it returns does not depend on which hunt ends first.
func (s *search) round(ctx context.Context, round int) (found findings, err error) {
	effort := s.effort(round)
	grundyCtx, giveUpGrundy := context.WithCancel(ctx)
	defer giveUpGrundy()
	var grundyErr error
	huntGrundy := func() {
		if s.grundy != nil {
			found.grundy, grundyErr = s.grundy.hunt(grundyCtx, round, effort)
		}
	}
	var beside sync.WaitGroup
	if s.options.Jobs != 1 {
		beside.Go(huntGrundy)
	}
	if s.outcomes != nil {
		found.outcomes, err = s.outcomes.hunt(ctx, round, effort)
	}
	late := found.outcomes != nil && round >= quickRounds
	if late || err != nil {
		giveUpGrundy()
	} else if s.options.Jobs == 1 {
		huntGrundy()
	}
	beside.Wait()
	if late || found.outcomes != nil && unlessLimit(grundyErr) == nil && grundyErr != nil {
		return findings{outcomes: found.outcomes}, nil
	}
	if err == nil {
		err = grundyErr
	}
	if found.outcomes != nil && found.grundy == nil && err == nil {
		found.grundy, err = s.lastLookAtGrundy(ctx, round)
	}
	if found.any() && errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	return found, err
}

// lastLookAtGrundy gives the Grundy values of one number a longer table, since their period often starts later.
func (s *search) lastLookAtGrundy(ctx context.Context, round int) (*finding, error) {
	if s.grundy == nil || len(s.game.Spec().Shape.Names) != 1 {
		return nil, nil
	}
	return s.grundy.hunt(ctx, round+1, 0)
}
