package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

// These keep the graph to a few hundred kilobytes, and the reader's choices to a screenful.
const (
	mostNodes   = 3000
	mostEdges   = 40_000
	mostChoices = 100
	longestText = 160 // of a position or an input
)

// unitsPerMove is what it takes to find a move and its node.
const unitsPerMove = 500

// A graph is all of play from a few small positions, solved.
type graph struct {
	Nodes []node

	budget  *work.Budget
	game    game.Game      // that of the newest nodes; each input of a problem file has its own
	index   map[string]int // of that game's nodes
	edges   int
	deepest int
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

// add puts in all of play from a sum, solved, and returns its node.
// It leaves the graph as it was if that does not fit, or if the game is over at once, which gives noNode.
func (g *graph) add(played game.Game, parts []game.State) (first int, fits bool) {
	if g.game == nil || played.Spec() != g.game.Spec() {
		g.game, g.index = played, map[string]int{}
	}
	nodes, edges := len(g.Nodes), g.edges
	first, fits = g.find(parts), true
	for i := nodes; fits && i < len(g.Nodes); i++ {
		fits = len(g.Nodes[i].Text) <= longestText && g.expand(i)
	}
	if !fits || len(g.Nodes[first].Moves) == 0 {
		g.Nodes, g.edges = g.Nodes[:nodes], edges
		maps.DeleteFunc(g.index, func(_ string, i int) bool { return i >= nodes })
		return noNode, fits
	}
	g.solve(g.Nodes[nodes:])
	return first, true
}

const noNode = -1

// find returns the node of a sum, which it adds if need be.
func (g *graph) find(parts []game.State) int {
	parts = slices.SortedFunc(slices.Values(parts), slices.Compare)
	key := fmt.Sprint(parts)
	if _, known := g.index[key]; !known {
		g.index[key] = len(g.Nodes)
		g.Nodes = append(g.Nodes, node{Text: sumText(g.game, parts), Moves: []int{}, parts: cloned(parts), value: game.Unknown})
	}
	return g.index[key]
}

func cloned(parts []game.State) []game.State {
	copies := make([]game.State, len(parts))
	for i, part := range parts {
		copies[i] = slices.Clone(part)
	}
	return copies
}

// expand lists the moves of a node, or gives it its value if the game is over there. It reports whether they fit.
func (g *graph) expand(i int) bool {
	var live []game.State
	var moves [][][]game.State // for each live part, what each of its moves leaves
	endings := map[game.Ending]bool{}
	for _, part := range g.Nodes[i].parts {
		left, ending, ok := g.movesOf(part)
		endings[ending] = true
		if !ok {
			return false
		} else if len(left) > 0 {
			live, moves = append(live, part), append(moves, left)
		}
	}
	g.Nodes[i].value = finalValue(endings, len(live) > 0, g.game.Spec().Misere)
	if g.Nodes[i].value != game.Unknown {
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
	ending, err := g.game.Moves(g.budget.Context(), part, func(parts []game.State) bool {
		moves = append(moves, cloned(parts))
		return len(moves) < mostWithRepeats
	})
	spent := g.budget.Spend(unitsPerMove * int64(1+len(moves)))
	return moves, ending, err == nil && spent == nil && len(moves) < mostWithRepeats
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

// solve values new nodes. It works back from the end of play, one move a round. Perfect play needs these
// distances as well as outcomes: where play can cycle, a player who only keeps a win in hand may never take it.
func (g *graph) solve(added []node) {
	for depth := 1; depth <= g.deepest+1; depth++ {
		for i := range added {
			if n := &added[i]; n.value == game.Unknown && g.decide(n, depth) {
				n.depth, g.deepest = depth, max(g.deepest, depth)
			}
		}
	}
	for i := range added {
		n := &added[i]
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
