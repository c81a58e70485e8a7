package report

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	usualStarts = 150 // more are listed only to have leastOfEach
	leastOfEach = 3   // of wins and of losses
	mostMisfits = 10  // starts that are too large, after which the later ones will be too
	goodLength  = 9   // the moves of a game that a person can think through
)

const playTime = 10 * time.Second

// A play is the section in which the reader plays. Without starts, it has only a note that says why.
type play struct {
	graph
	Starts    []start
	Suggested int // among them
	Notes     []story.Phrase

	counts map[game.Value]int // of the starts
}

type start struct {
	Text string
	Node int
}

// An offer is a possible start.
type offer struct {
	text  string
	game  game.Game
	parts []game.State
}

// offers come roughly by size, the smallest first.
type offers func(*work.Budget) iter.Seq[offer]

// newPlay takes as many of the offers as fit. The budget ends that, unless the rules are very slow.
func newPlay(ctx context.Context, offered offers) *play {
	ctx, cancel := work.WithTimeout(ctx, playTime)
	defer cancel()
	p := &play{graph: graph{budget: work.New(ctx, work.Second)}, counts: map[game.Value]int{}}
	misfits := 0
	for o := range offered(p.budget) {
		if !p.take(o) {
			misfits++
		}
		if misfits == mostMisfits || !p.wants(game.Win) && !p.wants(game.Lose) {
			break
		}
	}
	if len(p.Starts) == 0 {
		p.Notes = []story.Phrase{story.Say("There is no game to play: the small positions have no move, "+
			"or too much play to fit a page, which holds %s positions with up to %s moves each.", mostNodes, mostChoices)}
		return p
	}
	p.Notes, p.Suggested = p.explain(), p.suggest()
	if p.counts[game.Lose] == 0 {
		p.Notes = append(p.Notes, story.Say("No start that has a move, and is small enough to offer, is a losing one."))
	}
	return p
}

func (p *play) wants(outcome game.Value) bool {
	return len(p.Starts) < usualStarts || p.counts[outcome] < leastOfEach
}

// take lists an offer, if it has a move and adds to the choice. It reports whether the offer fits the graph.
func (p *play) take(o offer) (fits bool) {
	if len(o.text) > longestText {
		return false
	} else if slices.ContainsFunc(p.Starts, func(s start) bool { return s.Text == o.text }) {
		return true
	}
	first, fits := p.add(o.game, o.parts)
	if first != noNode && p.wants(p.Nodes[first].value) {
		p.Starts = append(p.Starts, start{o.text, first})
		p.counts[p.Nodes[first].value]++
	}
	return fits
}

// suggest returns the start that makes the best first game: a win, with some choice, that is as long as is good.
func (p *play) suggest() (best int) {
	merit := func(s start) []int {
		n := p.Nodes[s.Node]
		if n.value != game.Win {
			return nil
		}
		return []int{min(len(n.Moves), 2), -max(n.depth-goodLength, goodLength-n.depth)}
	}
	for i, s := range p.Starts {
		if slices.Compare(merit(s), merit(p.Starts[best])) >= 0 {
			best = i
		}
	}
	return best
}
