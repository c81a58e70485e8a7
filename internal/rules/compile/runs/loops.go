package runs

import (
	"maps"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

func isLoop(s *ir.Stmt) bool { return s.Verb == ir.For || s.Verb == ir.Loop }

// eachRead visits the variables that a statement reads, apart from the statements within it.
func eachRead(s *ir.Stmt, visit func(ir.Var)) {
	var walk func(list []*ir.Expr)
	walk = func(list []*ir.Expr) {
		for _, e := range list {
			if walk(e.Args); e.Op == ir.Ref {
				visit(e.Var)
			}
		}
	}
	walk(s.Args)
	for _, part := range s.Parts {
		walk(part)
	}
}

func (s *statement) studyLoop() {
	s.innermost = true
	ir.Walk(s.Body, func(inner *ir.Stmt) {
		if s.innermost = s.innermost && !isLoop(inner); inner.Verb == ir.Set && !slices.Contains(s.changed, inner.Var) {
			s.changed = append(s.changed, inner.Var)
		}
	})
	s.findCarried(s.Body, map[ir.Var]bool{})
}

// findCarried notes each changed variable that body may read where it is not surely set in the same turn.
func (s *statement) findCarried(body []*ir.Stmt, set map[ir.Var]bool) {
	for _, inner := range body {
		eachRead(inner, func(v ir.Var) {
			if !set[v] && slices.Contains(s.changed, v) && !slices.Contains(s.carried, v) {
				s.carried = append(s.carried, v)
			}
		})
		if inner.Verb == ir.Set {
			set[inner.Var] = true
		}
		for _, nested := range [][]*ir.Stmt{inner.Body, inner.Else} {
			if len(nested) > 0 {
				s.findCarried(nested, maps.Clone(set))
			}
		}
	}
}

// loop runs a loop span by span, and returns the target of the jump that left it, or nil.
func (r *Reader) loop(s *statement) (jump *ir.Stmt) {
	if r.leastSpan > 0 {
		return r.loopAcross(s)
	}
	counter, end := int64(0), int64(modest)
	if s.Verb == ir.For {
		if counter, end = r.evaluate(s.Args[0]).first, r.evaluate(s.Args[1]).first; counter >= end {
			return nil
		}
	}
	r.failed = r.failed || !isModest(counter) || !isModest(end)
	for counter < end && jump == nil {
		if r.spans++; r.failed || r.spans > mostSpans {
			r.failed = true
			return halt
		}
		if r.values[s.Var] = (linear{first: counter}); !s.innermost {
			jump, counter = r.run(s.body), counter+1
			continue
		}
		r.values[s.Var].slope, r.span = 1, min(end-counter, modest)
		jump = r.runSpan(s)
		counter, r.span = counter+r.span, 1
	}
	r.failed = r.failed || s.Verb == ir.Loop && jump == nil
	r.values[s.Var].slope = 0
	for _, v := range s.carried {
		r.values[v].slope = 0
	}
	return jump
}

// runSpan runs as many turns of an innermost loop as it can at once, and leaves their count in r.span.
// A carried variable comes with a guess at its slope. By induction the guess holds throughout the span if a turn adds
// that slope to it. Otherwise the span is one turn, whose change is the next guess.
func (r *Reader) runSpan(s *statement) (jump *ir.Stmt) {
	r.guesses = r.guesses[:0]
	for _, v := range s.carried {
		r.values[v] = r.bounded(r.values[v])
		r.guesses = append(r.guesses, r.values[v])
	}
	r.inSpan = true
	if jump = r.run(s.body); jump != nil {
		r.span = 1
	}
	for i, v := range s.carried {
		if before := r.guesses[i]; r.values[v] != (linear{before.first + before.slope, before.slope}) {
			r.span = 1
		}
	}
	r.failed = r.failed || s.Verb == ir.Loop && r.span > modest/2 // as good as endless
	for _, v := range s.changed {
		r.values[v] = linear{first: r.values[v].at(r.span - 1)}
	}
	for i, v := range s.carried {
		r.values[v].slope = r.values[v].first - r.guesses[i].at(r.span-1)
	}
	if r.inSpan = false; !r.flush() {
		return halt
	}
	return jump
}
