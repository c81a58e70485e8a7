package inner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/verify/proof"
	"github.com/dabiao/dabiao/internal/work"
)

// coverUnits is ample for a file that can be read at all.
const coverUnits = work.Second / 5

// covers reports whether the sketch is proved to hold every question of the file. Its limits, its relations, its
// first states and any split into items were only observed, on some cases.
func (r *ruled) covers(b *work.Budget) bool {
	b = work.New(b.Context(), coverUnits)
	isSum := func(f *script.File) bool {
		return proof.Safely(func() error { return proof.AsksAboutSums(b, f.File) }) == nil
	}
	if !r.isFaithful() || r.file.Writes("fail") != nil || r.unsummed != nil && !isSum(r.unsummed) {
		return false
	}
	p := &promise{ruled: r}
	name := p.fresh("covered")
	p.add(0, "def %s:", call(name, r.subject.params))
	if len(r.file.Writes("misere")) > 0 {
		p.demand(1, "%s", map[bool]string{true: "misere", false: "not misere"}[r.misere()])
	}
	switch shape := r.game.Spec().Shape; shape.Kind {
	case game.Numbers:
		p.ofNumbers(shape)
	case game.Piles:
		// The sketch sorts what each move leaves, which the file must do too, unless the order cannot matter.
		p.ofPiles(shape, !shape.Ordered && !isSum(r.problem))
	default:
		p.ofBoard(shape)
	}
	promised, err := r.problem.Rewritten(strings.Join(append(p.lines, r.file.Text), "\n"))
	return err == nil && proof.Safely(func() error { return proof.AsksOnly(b, promised.File, name) }) == nil
}

// A promise is a function of the subject's state that fails unless the sketch speaks for it.
type promise struct {
	*ruled
	lines []string
}

func (p *promise) fresh(stem string) string { return code.Fresh(stem, p.file.Text, p.source) }

func (p *promise) add(depth int, format string, args ...any) {
	p.lines = append(p.lines, strings.Repeat("    ", depth)+fmt.Sprintf(format, args...))
}

func (p *promise) demand(depth int, format string, args ...any) {
	p.add(depth, "if not (%s): fail()", fmt.Sprintf(format, args...))
}

func (p *promise) between(depth int, low int64, text string, high int64) {
	p.demand(depth, "%d <= %s and %[2]s <= %[3]d", low, text, high)
}

func (p *promise) ofNumbers(shape game.Shape) {
	for item, name := range p.subject.names() {
		p.demand(1, "%s == %s", p.forms[item].decode(p.forms[item].encode(name)), name)
	}
	position, state := p.fresh("position_of"), p.fresh("state")
	p.add(1, "%s", call(position, slices.Concat([]string{code.Tuple(p.encoded(p.subject.names()))}, p.arguments)))
	p.add(0, "def %s:", call(position, slices.Concat([]string{state}, p.sketch.names)))
	for i, name := range p.sketch.names {
		p.between(1, shape.Min[i], name, shape.Max[i])
	}
	if p.start != nil {
		p.demand(1, "%s == %s", state, code.Tuple(p.start))
	}
	p.ofValid()
}

func (p *promise) ofValid() {
	for _, condition := range p.valid {
		p.demand(1, "%s", condition)
	}
}

func (p *promise) ofPiles(shape game.Shape, mustBeSorted bool) {
	piles, x := p.subject.params[0], p.fresh("x")
	p.between(1, 1, "len("+piles+")", int64(shape.Count))
	p.add(1, "for %s in %s:", x, piles)
	p.between(2, shape.Min[0], x, shape.Max[0])
	if mustBeSorted {
		p.demand(1, "%s", map[bool]string{true: "list(" + piles + ") == sorted(" + piles + ")", false: "False"}[p.sortsMoves()])
	}
	p.ofValid()
}

func (p *promise) ofBoard(shape game.Shape) {
	board, line, x := p.subject.params[0], p.fresh("line"), p.fresh("x")
	f, lines := p.forms[0], "["+board+"]"
	if shape.Kind == game.Grid {
		f, lines = f.of[0], board
		p.between(1, 1, "len("+board+")", shape.Max[0])
	}
	for item, name := range p.inputs {
		p.demand(1, "%s == %s", name, p.values[1+item])
	}
	p.add(1, "for %s in %s:", line, lines)
	p.between(2, 1, "len("+line+")", shape.Max[0])
	if shape.Kind == game.Grid {
		p.demand(2, "len(%s) == len(%s[0])", line, board)
	}
	p.add(2, "for %s in %s:", x, f.elements(line))
	p.between(3, 0, f.of[0].encode(x)[0], 1)
}
