package script

import (
	"errors"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/work"
)

// AsksOfGame reports whether the file has a call of wins, outcome or grundy.
func (f *File) AsksOfGame() (asks bool) {
	syntax.Walk(f.Tree, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && !asks {
			_, asks = builtin.Questions[dialect.BuiltinCalled(call)]
		}
		return !asks
	})
	return asks
}

var errAsked = errors.New("asked")

// FirstQuestion runs a case until it calls wins, outcome or grundy, and returns that game and the parts asked about.
// The game has only Spec and Moves, and is nil where the case asks nothing.
func (f *File) FirstQuestion(b *work.Budget, c problem.Case) (played game.Game, parts []game.State, _ error) {
	r := f.newRun(b)
	r.current, r.advance = c, func() bool { return false }
	r.asked = func(g *games, asked []game.State) error {
		g.spec.StateNames = builtin.ParamNames(g.moves)
		played, parts = g, asked
		return errAsked
	}
	if err := r.interpret(new(compiled), r.keepAnswering); !errors.Is(err, errAsked) {
		return nil, nil, err
	}
	return played, parts, nil
}
