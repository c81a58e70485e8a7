package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/work"
)

// These keep the graph to a few hundred kilobytes, and the reader's choices to a screenful.
const (
	mostStarts  = 200
	mostNodes   = 3000
	mostEdges   = 40_000
	mostChoices = 100
)

// A graph is all of play from a few small positions, solved.
type graph struct {
	Nodes  []node  `json:"nodes"`
	Starts []start `json:"starts"`

	ctx   context.Context
	game  game.Game
	index map[string]int
	edges int
}

// A node is a sum of states, with the outcome for the player to move. It has no moves where the game is over.
type node struct {
	Text    string `json:"text"`
	Moves   []int  `json:"moves"`
	Outcome string `json:"outcome"`
	Best    int    `json:"best"` // the node that perfect play moves to

	parts []game.State
	value game.Value
	depth int // the moves to the end, where the winner hurries and the loser stalls
}

type start struct {
	Text string `json:"text"`
	Node int    `json:"node"`
}

// newGraph returns the graph of as many of a table's positions as fit, or nil if none has a move.
func newGraph(ctx context.Context, g game.Game, t *table.Table) *graph {
	ctx, cancel := work.WithTimeout(ctx, partTime)
	defer cancel()
	gr := &graph{ctx: ctx, game: g, index: map[string]int{}}
	stride, seen := t.Summary().Positions/mostStarts+1, int64(0)
	for p := range t.All() {
		if seen++; seen%stride == 0 && !gr.addStart(p) {
			break
		}
	}
	if len(gr.Starts) == 0 {
		return nil
	}
	gr.solve()
	return gr
}

// addStart adds all of play from p. If that does not fit, it leaves the graph as it was.
func (g *graph) addStart(p game.Position) bool {
	parts, err := g.game.Start(p)
	if err != nil {
		return false
	}
	before := len(g.Nodes)
	first := g.find(parts)
	for i := before; i < len(g.Nodes); i++ {
		if !g.expand(i) {
			g.Nodes = g.Nodes[:before]
			maps.DeleteFunc(g.index, func(_ string, i int) bool { return i >= before })
			return false
		}
	}
	if len(g.Nodes[first].Moves) > 0 {
		g.Starts = append(g.Starts, start{p.Format(g.game.Spec().Judge.Letters), first})
	}
	return true
}

// find returns the node of a sum, which it adds if need be.
func (g *graph) find(parts []game.State) int {
	parts = slices.SortedFunc(slices.Values(parts), slices.Compare)
	key := fmt.Sprint(parts)
	if _, known := g.index[key]; !known {
		g.index[key] = len(g.Nodes)
		n := node{Moves: []int{}, value: game.Unknown}
		var texts []string
		for _, part := range parts {
			n.parts, texts = append(n.parts, slices.Clone(part)), append(texts, g.game.Format(part))
		}
		if n.Text = cmp.Or(strings.Join(texts, " + "), "-"); g.game.Spec().Shape.Kind == game.Grid {
			n.Text = strings.NewReplacer("/", "\n", " + ", "\n+\n").Replace(n.Text)
		}
		g.Nodes = append(g.Nodes, n)
	}
	return g.index[key]
}

// expand lists the moves of a node, or gives it its value if the game is over there. It reports whether they fit.
func (g *graph) expand(i int) bool {
	var live []game.State
	var moves [][][]game.State // for each live part, what each of its moves leaves
	endings := map[game.Ending]bool{}
	for _, part := range g.Nodes[i].parts {
		left, ending, ok := g.movesOf(part)
		if endings[ending] = true; !ok {
			return false
		} else if len(left) > 0 {
			live, moves = append(live, part), append(moves, left)
		}
	}
	if g.Nodes[i].value = finalValue(endings, len(live) > 0, g.game.Spec().Misere); g.Nodes[i].value != game.Unknown {
		return true
	}
	var reached []int
	for k := range live {
		for _, left := range moves[k] {
			if to := g.find(slices.Concat(live[:k], left, live[k+1:])); !slices.Contains(reached, to) {
				reached = append(reached, to)
			}
		}
	}
	g.Nodes[i].Moves, g.edges = reached, g.edges+len(reached)
	return len(reached) <= mostChoices && len(g.Nodes) <= mostNodes && g.edges <= mostEdges
}

func (g *graph) movesOf(part game.State) (moves [][]game.State, ending game.Ending, ok bool) {
	const mostWithRepeats = 10 * mostChoices
	ending, err := g.game.Moves(g.ctx, part, func(parts []game.State) bool {
		left := make([]game.State, len(parts))
		for i := range parts {
			left[i] = slices.Clone(parts[i])
		}
		moves = append(moves, left)
		return len(moves) < mostWithRepeats
	})
	return moves, ending, err == nil && len(moves) < mostWithRepeats
}

// finalValue returns the result of a game that is over, and Unknown for one that goes on.
func finalValue(endings map[game.Ending]bool, hasMove, misere bool) game.Value {
	switch {
	case endings[game.EndLose]:
		return game.Lose
	case endings[game.EndWin]:
		return game.Win
	case endings[game.EndDraw]:
		return game.Draw
	case hasMove:
		return game.Unknown
	case misere:
		return game.Win
	}
	return game.Lose
}

// solve works back from the end of play, one move a round. Perfect play needs these distances as well as outcomes:
// where play can cycle, a player who only keeps a win in hand may never take it.
func (g *graph) solve() {
	for depth, changed := 1, true; changed; depth++ {
		changed = false
		for i := range g.Nodes {
			if n := &g.Nodes[i]; n.value == game.Unknown && g.decide(n, depth) {
				n.depth, changed = depth, true
			}
		}
	}
	for i := range g.Nodes {
		n := &g.Nodes[i]
		if n.value == game.Unknown {
			n.value = game.Draw
			n.Best = n.Moves[slices.IndexFunc(n.Moves, func(to int) bool { return g.Nodes[to].value != game.Win })]
		}
		n.Outcome = n.value.String()
	}
}

// decide gives n its value and best move, if the nodes decided in earlier rounds are enough for that.
func (g *graph) decide(n *node, depth int) bool {
	is := func(value game.Value) func(int) bool {
		return func(to int) bool { return g.Nodes[to].value == value && g.Nodes[to].depth < depth }
	}
	if i := slices.IndexFunc(n.Moves, is(game.Lose)); i >= 0 {
		n.value, n.Best = game.Win, n.Moves[i]
	} else if !slices.ContainsFunc(n.Moves, func(to int) bool { return !is(game.Win)(to) }) {
		n.value = game.Lose
		n.Best = slices.MaxFunc(n.Moves, func(a, b int) int { return g.Nodes[a].depth - g.Nodes[b].depth })
	}
	return n.value != game.Unknown
}
