package closure

import (
	"context"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/table"
)

// stateTicks is what a search spends on a state, beside its moves.
const stateTicks = 40

// games shows the file's moves to the searches, which ask for nothing else.
type games struct {
	game.Game
	m        *Machine
	memory   *memory
	spec     game.Spec
	searches [2]*table.Search // for Grundy numbers, and for outcomes alone

	moves     *function
	form      builtin.StateForm
	searching bool
	visit     func([]game.State) bool
	parts     []game.State
	converted bool // some of them held a list
}

// question returns the built-in wins, outcome or grundy.
func question(name string) body {
	q := builtin.Questions[name]
	return func(m *Machine, args []value, _ keywords) value {
		g, line := m.games(name), m.line
		if err := g.form.CheckQuestion(name, len(args), g.searching); err != nil {
			m.fail(err)
		}
		state := tuple(args)
		if len(args) == 1 {
			state = args[0]
		}
		search := &g.searches[howMany(q.OutcomeOnly)]
		if *search == nil {
			*search = table.NewSearch(g, table.Options{OutcomesOnly: q.OutcomeOnly, Jobs: 1, Memory: m.options.Memory})
		}
		parts := g.encode(state, line)
		g.searching = true
		v, err := (*search).Sum(m.budget.Context(), parts)
		g.searching = false
		g.takeStock()
		if err != nil {
			m.fail(err)
		}
		answer, err := q.Answer(v)
		if err != nil {
			m.at(line).fail(err)
		}
		return m.fromHost(answer)
	}
}

// games returns the game of this case.
func (m *Machine) games(asked string) *games {
	if m.playing != nil {
		return m.playing
	}
	moves := m.valueOf("moves")
	for moves.is(kindCached) { // a search remembers every state itself
		moves = moves.cached().fn
	}
	if !moves.is(kindFunction) {
		m.fail(builtin.NoMoves(asked))
	}
	known := m.recall(none, dialect.GameNames...)
	if known.games == nil {
		misere := m.valueOf("misere")
		known.games = &games{m: m, memory: known, spec: game.Spec{HasStart: true, Misere: !misere.missing() && misere.truth()}}
	}
	g, fn := known.games, moves.function()
	g.moves, g.form, m.playing = fn, builtin.FormOf(fn.Function), g
	if fn.streaming == nil {
		fn.streaming = fn.compile(m.takeMove)
	}
	return g
}

func (m *Machine) valueOf(name string) value {
	if g := m.named[name]; g != nil {
		return g.value
	}
	return unbound
}

func (g *games) takeStock() {
	g.memory.entries, g.memory.items = 0, 0
	for _, search := range g.searches {
		if search != nil {
			held := search.Held()
			g.memory.entries += held.States
			g.memory.items += held.Items
			g.m.usage.Depth = max(g.m.usage.Depth, held.Depth)
		}
	}
}

// Spec implements game.Game.
func (g *games) Spec() *game.Spec { return &g.spec }

// Moves implements game.Game.
func (g *games) Moves(_ context.Context, state game.State, visit func([]game.State) bool) (_ game.Ending, err error) {
	defer func() { err = caught(recover()) }()
	m := g.m
	var s scope
	m.open(&s)
	m.spend(stateTicks)
	g.visit = visit
	g.memory.entries++ // until takeStock knows better
	f, position := m.frameFor(g.moves, g.moves.streaming, m.decode(state, g.form.Most), nil)
	ending := g.follow(m.run(g.moves, g.moves.streaming, f, position))
	m.sweep(&s)
	m.close(&s)
	m.line = g.form.Line
	return ending, nil
}

// takeMove compiles what happens to a move as soon as it is made.
func (m *Machine) takeMove(move expr) stmt {
	return func(f frame) flow {
		if m.playing.take(move(f)) {
			return onward
		}
		return returned
	}
}

// follow takes the moves that were returned as a whole.
func (g *games) follow(result value) game.Ending {
	switch m := g.m; result.kind() {
	case kindEnding:
		return game.Ending(result.size())
	case kindRange:
		s := result.span()
		for i := int64(0); i < s.count() && g.take(integer(s.start+i*s.step)); i++ {
		}
	default:
		moves, ok := m.itemsOf(result)
		if !ok {
			m.at(g.form.Line).fail(builtin.NoListOfMoves(m.toHost(result)))
		}
		for i := 0; i < len(moves) && g.take(moves[i]); i++ {
		}
	}
	return game.PlayOn
}

// take shows a move to the search, and reports whether that wants more.
func (g *games) take(move value) bool {
	m, parts := g.m, g.encode(move, g.form.Line)
	for _, part := range parts {
		m.measureLookup(g.memory, part, g.converted)
	}
	m.spend(len(parts)*g.memory.lookupTicks() + len(m.words))
	return g.visit(parts)
}

// encode returns the states that a move leaves. They last until Machine.words is used again.
func (g *games) encode(move value, line int) []game.State {
	m, states := g.m.at(line), []value{move}
	if move.is(kindSplit) {
		states = move.tuple()
	}
	e := encoder{Machine: m}
	m.words, g.parts = m.words[:0], g.parts[:0]
	for i, state := range states {
		items, start := states[i:i+1], len(m.words)
		if g.form.Most != 1 {
			var ok bool
			if items, ok = m.itemsOf(state); !ok || len(items) < g.form.Least || len(items) > g.form.Most {
				m.fail(g.form.Misfit(m.toHost(state)))
			}
		}
		e.items(items, 0)
		g.parts = append(g.parts, m.words[start:])
	}
	g.converted = e.converted
	return g.parts
}
