package inner

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// asFlips sketches a coin-turning game, where the text of moves shows one: for each coin that shows 1, it turns
// blocks that depend on nothing but that coin's place.
func (s *subject) asFlips() (sketch, bool) {
	if !s.isGame() {
		return sketch{}, false
	}
	k, ok := s.asGrid()
	cell := []string{code.Fresh("r", s.file.Text), code.Fresh("c", s.file.Text)}
	if !ok {
		k, ok = s.asRow()
		cell = cell[1:]
	}
	if !ok || code.Result(s.def) == nil || len(s.derived) > 0 || k.values[0] != s.params[0] {
		return k, false
	}
	blocks := s.blocks(code.Result(s.def), cell)
	k.flips = define("flips", cell, blocks)
	return k, blocks != ""
}

// blocks writes those that a list of moves turns for one cell, or gives "".
func (s *subject) blocks(moves syntax.Expr, cell []string) string {
	if x, y, ok := code.Binary(moves, syntax.PLUS); ok {
		if first, second := s.blocks(x, cell), s.blocks(y, cell); first != "" && second != "" {
			return first + " + " + second
		}
	}
	c := code.Comprehension(moves)
	if c == nil {
		return ""
	}
	_, args := code.Call(code.Bare(c.Body), "flip")
	test := slices.IndexFunc(c.Clauses, func(clause syntax.Node) bool { _, ok := clause.(*syntax.IfClause); return ok })
	if len(args) != 2 || !code.Same(args[0], s.def.Params[0]) || test < 0 {
		return ""
	}
	places := s.everyCell(c.Clauses[:test])
	if len(places) != len(cell) || !s.showsOne(c.Clauses[test].(*syntax.IfClause).Cond, places) {
		return ""
	}
	readsState := false
	renamed := func(node syntax.Node) string {
		return s.file.Edit(node, func(node syntax.Node) (string, bool) {
			readsState = readsState || code.Same(node, s.def.Params[0]) || slices.Contains(s.inputs, code.Global(node))
			at := slices.IndexFunc(places, func(place syntax.Expr) bool { return code.Same(node, place) })
			return cell[max(at, 0)], at >= 0
		})
	}
	rest := c.Clauses[test+1:]
	text := "[" + renamed(args[1]) + " for _ in [0] " + strings.Join(mapped(rest, renamed), " ") + "]"
	if len(rest) == 1 {
		// A list such as that of connected is walked far faster as it is.
		if loop, ok := rest[0].(*syntax.ForClause); ok && code.Same(loop.Vars, args[1]) {
			text = renamed(loop.X)
		}
	}
	if readsState {
		return ""
	}
	return text
}

// everyCell returns the variables of some loops, if they go through all the places of the board.
func (s *subject) everyCell(loops []syntax.Node) (places []syntax.Expr) {
	for _, clause := range loops {
		loop := clause.(*syntax.ForClause)
		name, sizes := code.Call(code.Bare(loop.X), "range", "rectangle")
		vars, listed := code.Listed(loop.Vars)
		if !listed {
			vars = []syntax.Expr{loop.Vars}
		}
		if len(sizes) != len(vars) || name == "range" && len(sizes) != 1 {
			return nil
		}
		for i, size := range sizes {
			if !s.isLength(size, len(places)) {
				return nil
			}
			places = append(places, vars[i])
		}
	}
	return places
}

// showsOne reports whether a condition says that the coin at some place is 1.
func (s *subject) showsOne(condition syntax.Expr, places []syntax.Expr) bool {
	coin := s.params[0]
	for _, place := range places {
		coin += "[" + s.file.Of(place) + "]"
	}
	return slices.Contains([]string{coin, coin + "==1"}, strings.ReplaceAll(s.file.Of(condition), " ", ""))
}
