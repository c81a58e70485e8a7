package inner

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/inner/code"
	"github.com/dabiao/dabiao/internal/verify/proof"
	"github.com/dabiao/dabiao/internal/work"
)

// coverUnits is ample for a file that can be read at all.
const coverUnits = work.Second / 5

// covers reports whether the sketch is proved to hold every question of the file. Its limits, its relations, its
// first states and any split into items were only observed, on some cases.
func (r *ruled) covers(b *work.Budget) bool {
	adds := func(stmt syntax.Stmt) bool {
		return stmt != r.def && code.Mentions(stmt, func(name string) bool { return name == "grundy" || name == "split" })
	}
	if !all(r.forms, (*form).plain) || !r.adds() && slices.ContainsFunc(r.file.Tree.Stmts, adds) {
		return false
	}
	b = work.New(b.Context(), coverUnits)
	if r.unsummed != nil && proof.AsksAboutSums(b, r.unsummed.File) != nil {
		return false
	}
	name := code.Fresh("covered", r.file.Text)
	promised, err := r.problem.Rewritten(define(name, r.subject.params, strings.Join(r.promises(), " and ")) + "\n" + r.file.Text)
	return err == nil && proof.AsksOnly(b, promised.File, name) == nil
}

// promises returns what the sketch takes for granted of a state of integers, in terms of the subject's names.
func (r *ruled) promises() []string {
	conditions, shape := slices.Clone(r.valid), r.game.Spec().Shape
	for i, name := range r.sketch.names {
		conditions = append(conditions, fmt.Sprintf("%d <= %s and %[2]s <= %[3]d", shape.Min[i], name, shape.Max[i]))
	}
	for i, first := range r.start {
		conditions = append(conditions, r.subject.names()[i]+" == "+first)
	}
	if len(r.file.Writes("misere")) > 0 {
		conditions = append(conditions, map[bool]string{true: "misere", false: "not misere"}[r.misere()])
	}
	return conditions
}
