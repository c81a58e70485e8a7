package answer

import (
	"math/big"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/table"
)

// A worth is what is known of the value of a position.
type worth struct {
	outcome game.Value
	grundy  *big.Int // a law's values may pass 64 bits
	exact   bool     // where grundy is nil, there is none
}

var unknown = worth{outcome: game.Unknown}

func worthOf(value game.Value, exact bool) worth {
	w := worth{outcome: value.Outcome(), exact: exact}
	if value.IsGrundy() {
		w.grundy = big.NewInt(int64(value))
	}
	return w
}

func grundyWorth(grundy *big.Int) worth {
	return worth{outcome: game.Value(grundy.BitLen()).Outcome(), grundy: grundy}
}

// An oracle gives values without a search: from a law, and from a table. Either may be missing.
type oracle struct {
	game game.Game
	spec *game.Spec

	law       *law.Law
	evaluator *law.Evaluator
	states    *oracle // of the states of a game with a start function, where the law has one for them

	table      *table.Table
	exactTable bool // it holds more than outcomes
}

// of returns the worth of a position that the law covers, with the Grundy value if that is needed and known.
func (o *oracle) of(p game.Position, needGrundy bool) worth {
	tabled := game.Unknown
	if o.table != nil {
		tabled = o.table.At(p)
	}
	switch {
	case tabled != game.Unknown && (o.exactTable || !needGrundy):
		return worthOf(tabled, o.exactTable)
	case o.law == nil:
		return unknown
	case needGrundy && !o.spec.Misere:
		if grundy := o.evaluator.BigValue(p); grundy != nil {
			return grundyWorth(grundy)
		}
	}
	return worth{outcome: o.evaluator.Outcome(p)}
}

// ofSum returns the worth of positions that are played together. Only Grundy values add.
func (o *oracle) ofSum(positions []game.Position, needGrundy bool) worth {
	if len(positions) == 1 {
		return o.of(positions[0], needGrundy)
	}
	if o.spec.Misere {
		return unknown
	}
	sum := new(big.Int)
	for _, p := range positions {
		part := o.of(p, true)
		if part.grundy == nil {
			return unknown
		}
		sum.Xor(sum, part.grundy)
	}
	return grundyWorth(sum)
}
