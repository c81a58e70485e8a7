package cover

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An order is how the left value at a site compares with the right one.
type order int8

const (
	below order = iota
	equal
	above
)

// orders is a set of them.
type orders int8

const lt, eq, gt orders = 1 << below, 1 << equal, 1 << above

func (s orders) has(o order) bool { return s>>o&1 == 1 }

// A kind is a form of site, with the two values that it compares.
type kind int8

const (
	operator kind = iota // a comparison: its sides. A quotient: the sizes of its operands. A remainder: itself and 0
	truth                // any other condition: its value or length, and 0
	loop                 // the count of turns, and 0
	extreme              // one argument of min or max, and the best of the others
	bound                // the length of what is sliced or taken subsets of, and the bound
	lookup               // a key or an index, and those of a constant table
	every                // the count of false items in a call of all, and 0
	figures              // the count of decimal digits, and 1
)

// A site is a place where the file decides something.
type site struct {
	id             int
	kind           kind
	op             syntax.Token // of an operator; LT for min and GT for max
	index          int          // of the argument, or for a slice 0 for the low bound and 1 for the high one
	line           int
	text, argument string
	ways           []Way // without their spots

	plain      bool // both values are plain arithmetic
	constants  bool // the collection that is searched or looped over is constant
	listsMoves bool // the loop only lists moves, so that its turns do not depend on each other

	spots map[uint32]*spot // by the hash of their constant
	first *spot            // the one for no constant
	held  starlark.Value   // the first of two values that reach the site one after the other

	entries []entry // of the table that is indexed
	length  int     // of that table
}

func way(s orders, need Need, e event) Way { return Way{Need: need, orders: s, event: e} }

func decision(when orders) []Way {
	ways := []Way{way(when, Required, holds), way(^when&(lt|eq|gt), Required, fails)}
	if when != eq && when != lt|gt {
		ways = append(ways, way(eq, Hint, touches))
	}
	return ways
}

var operatorWays = map[syntax.Token][]Way{
	syntax.EQL: decision(eq), syntax.NEQ: decision(lt | gt), syntax.IN: decision(eq), syntax.NOT_IN: decision(lt | gt),
	syntax.LT: decision(lt), syntax.LE: decision(lt | eq), syntax.GT: decision(gt), syntax.GE: decision(gt | eq),
	syntax.SLASHSLASH: {way(eq|gt, Required, isNotZero), way(lt, Hint, isZero)},
	syntax.GTGT:       {way(eq|gt, Required, isNotZero)},
	syntax.AMP:        {way(lt|gt, Required, isNotZero)},
	syntax.PERCENT:    {way(eq, Hint, isZero)},
}

// A siteFinder walks the resolved tree.
type siteFinder struct {
	*Recorder
	flow
	lines      []string
	listsMoves map[syntax.Node]bool
	assigned   map[syntax.Expr]bool
}

func (r *Recorder) findSites() {
	f := siteFinder{
		Recorder: r, flow: newFlow(r.file.Tree, r.options.Rules), lines: strings.Split(r.file.Text, "\n"),
		assigned: map[syntax.Expr]bool{},
	}
	if r.options.Rules {
		f.listsMoves = moveLoops(r.file.Tree)
	}
	syntax.Walk(r.file.Tree, f.visit)
}

func (f siteFinder) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.IfStmt:
		f.condition(n.Cond)
	case *syntax.WhileStmt:
		f.condition(n.Cond)
	case *syntax.IfClause:
		f.condition(n.Cond)
	case *syntax.CondExpr:
		f.condition(n.Cond)
	case *syntax.ForStmt:
		f.loop(n, n.X)
	case *syntax.ForClause:
		f.loop(n, n.X)
	case *syntax.UnaryExpr:
		if n.Op == syntax.NOT {
			f.condition(n.X)
		}
	case *syntax.BinaryExpr:
		f.binary(n)
	case *syntax.AssignStmt:
		f.assigned[n.LHS] = true
	case *syntax.IndexExpr:
		if !f.assigned[n] && f.of(n.X) == constant && f.of(n.Y) != constant {
			f.add(n, site{kind: lookup, constants: true, ways: []Way{way(eq, Required, isRead)}}, n.Y)
		}
	case *syntax.SliceExpr:
		for i, limit := range []syntax.Expr{n.Lo, n.Hi} {
			if limit != nil && f.of(limit) == constant {
				f.add(n, site{kind: bound, index: i, ways: boundWays(i == 1)}, n.X, limit)
			}
		}
	case *syntax.CallExpr:
		f.call(n)
	}
	return true
}

// boundWays are those of a bound on a length. Where it is the most that is kept, the rest is a rule of its own.
func boundWays(most bool) []Way {
	if most {
		return []Way{way(gt, Required, cuts), way(eq, Hint, touches)}
	}
	return []Way{way(eq|gt, Required, cuts), way(eq, Hint, touches)}
}

// add makes a site of e, unless all of its operands are constant.
func (f siteFinder) add(e syntax.Expr, s site, operands ...syntax.Expr) {
	level := f.of(operands...)
	if level == constant && !s.constants {
		return
	}
	if !f.options.Rules && f.wordsAnAnswer(operands) {
		s.ways = optional(s.ways)
	}
	s.id, s.line, s.text, s.plain = len(f.sites), int(syntax.Start(e).Line), f.excerpt(e), level <= plain
	s.ways = slices.Clone(s.ways) // each is the Origin of some ways of this site alone
	f.sites, f.at[e] = append(f.sites, &s), append(f.at[e], &s)
}

// condition takes an expression whose truth is tested. Comparisons and their like are sites wherever they stand.
func (f siteFinder) condition(e syntax.Expr) {
	switch n := e.(type) {
	case *syntax.ParenExpr:
		f.condition(n.X)
		return
	case *syntax.UnaryExpr:
		if n.Op == syntax.NOT {
			return
		}
	case *syntax.BinaryExpr:
		if n.Op == syntax.AND || n.Op == syntax.OR {
			f.condition(n.Y)
			return
		} else if isComparison(n.Op) {
			return
		}
	case *syntax.CallExpr:
		if builtinCalled(n) == "all" {
			return
		}
	}
	if !slices.ContainsFunc(f.at[e], func(s *site) bool { return s.kind == truth }) {
		f.add(e, site{kind: truth, ways: decision(lt | gt)}, e)
	}
}

func isComparison(op syntax.Token) bool {
	return operatorWays[op] != nil && operatorWays[op][0].event == holds
}

func (f siteFinder) loop(node syntax.Node, over syntax.Expr) {
	s := site{kind: loop, listsMoves: f.listsMoves[node], constants: f.options.Rules && f.of(over) == constant}
	if !s.constants {
		s.ways = []Way{way(gt, Required, loopRuns), way(lt|eq, IfSeen, loopIsEmpty)}
	}
	f.add(over, s, over)
}

func (f siteFinder) binary(e *syntax.BinaryExpr) {
	switch {
	case e.Op == syntax.AND || e.Op == syntax.OR:
		f.condition(e.X)
	case e.Op == syntax.PERCENT && isSmall(e.Y):
	case operatorWays[e.Op] != nil && f.of(e.X, e.Y) != constant:
		searches := e.Op == syntax.IN || e.Op == syntax.NOT_IN
		s := site{kind: operator, op: e.Op, ways: operatorWays[e.Op], constants: searches && f.of(e.Y) == constant}
		f.add(e, s, e.X, e.Y)
	}
}

func (f siteFinder) call(e *syntax.CallExpr) {
	if method, ok := e.Fn.(*syntax.DotExpr); ok && method.Name.Name == "get" && len(e.Args) > 0 && isPositional(e.Args[0]) {
		if f.of(method.X) == constant && f.of(e.Args[0]) != constant {
			f.add(e, site{kind: lookup, constants: true, ways: []Way{way(eq, Required, isRead)}}, e.Args[0])
		}
		return
	}
	allPositional := !slices.ContainsFunc(e.Args, func(arg syntax.Expr) bool { return !isPositional(arg) })
	switch name := builtinCalled(e); {
	case (name == "min" || name == "max") && allPositional:
		op, best := syntax.LT, lt
		if name == "max" {
			op, best = syntax.GT, gt
		}
		ways := []Way{way(best|eq, Required, isChosen), way(best, IfSeen, isChosen)}
		rivals := rivalsOf(e)
		for i, rival := range rivals {
			f.add(e, site{kind: extreme, op: op, index: i, argument: f.excerpt(rival), ways: ways}, rivals...)
		}
	case name == "all" && len(e.Args) == 1 && allPositional:
		f.add(e, site{kind: every, ways: decision(eq)}, e)
	case name == "subsets" && len(e.Args) > 0 && isPositional(e.Args[0]):
		for i := 1; i < len(e.Args); i++ {
			keyword, limit := argumentAt(e, i)
			most := keyword == "max" || keyword == "" && i == 2
			f.add(e, site{kind: bound, index: i, ways: boundWays(most)}, e.Args[0], *limit)
		}
	case name == "digits" && len(e.Args) == 1 && !f.options.Rules:
		f.add(e, site{kind: figures, ways: []Way{way(gt, Required, isLong)}}, e)
	case name == "is_prime" || name == "any" || name == "bool":
		f.condition(e)
	}
}

// rivalsOf returns what a call of min or max chooses among, if that is written out.
func rivalsOf(call *syntax.CallExpr) []syntax.Expr {
	rivals := call.Args
	if len(rivals) == 1 {
		rivals = itemsOf(rivals[0])
	}
	if len(rivals) < 2 {
		return nil
	}
	return rivals
}

// argumentAt returns the keyword of an argument, or "", and the place of its value.
func argumentAt(call *syntax.CallExpr, i int) (string, *syntax.Expr) {
	if named, ok := call.Args[i].(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
		return named.X.(*syntax.Ident).Name, &named.Y
	}
	return "", &call.Args[i]
}

func isPositional(arg syntax.Expr) bool {
	switch arg := arg.(type) {
	case *syntax.BinaryExpr:
		return arg.Op != syntax.EQ
	case *syntax.UnaryExpr:
		return arg.Op != syntax.STAR && arg.Op != syntax.STARSTAR
	}
	return true
}

// excerpt returns the text of an expression, on one short line.
func (f siteFinder) excerpt(e syntax.Expr) string {
	const longest = 60
	start, end := e.Span()
	if int(start.Line) > len(f.lines) {
		return "…"
	}
	line := []rune(f.lines[start.Line-1])
	from, to := min(int(start.Col)-1, len(line)), len(line)
	if end.Line == start.Line {
		to = min(int(end.Col)-1, to)
	}
	text := string(line[from:to])
	if strings.Count(text, "[") > strings.Count(text, "]") && to < len(line) {
		text += "]" // the parser's span of an index stops before its bracket
	}
	if runes := []rune(text); end.Line != start.Line || len(runes) > longest {
		return strings.TrimSpace(string(runes[:min(len(runes), longest)])) + "…"
	}
	return text
}
