package typed

import (
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// A Reader is a statement that reads input, without its limits, which a program for a judge takes on trust.
type Reader struct {
	Target *syntax.Ident
	Func   string        // read_int, read_word, read_ints, read_words, read_lists, read_matrix, read_rows or read_parents
	Sizes  []syntax.Expr // the arguments of Func

	// Columns has i for an integer and w for a word, for each item in a row of read_rows or read_parents.
	Columns string
}

// Reader returns what a top-level statement reads, or nil.
func (o *Outline) Reader(stmt syntax.Stmt) *Reader {
	call, target := topCall(stmt)
	r := &Reader{Target: target, Func: BuiltinCalled(call)}
	size := func(params, param string) {
		e := Argument(call, params, param)
		if e == nil || spreadOf(e) != nil {
			o.Refuse(Line(stmt), "write out the %s of %s", param, r.Func)
		}
		if n := Constant(e); n != nil {
			e = literal(n, call.Lparen)
		}
		r.Sizes = append(r.Sizes, e)
	}
	edges := func(params string) {
		r.Columns = "ii"
		if weight := Argument(call, params, "weight"); weight != nil && Builtin(weight) != "None" {
			r.Columns += o.column(weight)
		}
	}
	switch r.Func {
	case "read_int":
	case "read_choice":
		r.Func = "read_word"
	case "read_word":
		// A word whose length is 0 takes nothing from the input.
		if length := Argument(call, "letters length", "length"); Constant(length) == nil && o.scalar(length) {
			size("letters length", "length")
		}
	case "read_ints", "read_words", "read_lists":
		size("count", "count")
	case "read_matrix":
		size("rows cols", "rows")
		size("rows cols", "cols")
	case "read_rows":
		size("count", "count")
		o.findColumns(r, positional(call)[1:])
	case "read_graph":
		size("n m", "m")
		edges("n m directed acyclic connected simple weight")
		r.Func = "read_rows"
	case "read_tree", "read_parents":
		size("n", "n")
		edges("n weight")
		r.Sizes[0] = &syntax.BinaryExpr{X: r.Sizes[0], Op: syntax.MINUS, Y: literal(big.NewInt(1), call.Lparen)}
		r.Func = strings.Replace(r.Func, "tree", "rows", 1)
	default:
		return nil
	}
	return r
}

func (o *Outline) findColumns(r *Reader, columns []syntax.Expr) {
	for _, column := range columns {
		switch all := spreadOf(column); {
		case all == nil:
			r.Columns += o.column(column)
		case len(columns) > 1 || o.column(all) != "i":
			o.Refuse(Line(column), "write out the columns of read_rows")
		default:
			r.Func, r.Sizes = "read_matrix", append(r.Sizes, callOf("len", all))
		}
	}
}

// column tells letters from the limits of an integer, by whether a string goes into them.
func (o *Outline) column(e syntax.Node) string {
	if contains(e, func(n syntax.Node) bool {
		id, isName := n.(*syntax.Ident)
		if isName && len(o.values[NameOf(id)]) == 1 {
			n = o.values[NameOf(id)][0]
		}
		_, isString := stringOf(n)
		return isString
	}) {
		return "w"
	}
	return "i"
}

// PassesInt64 reports whether the limits of a reader, or a constant that the program needs, do not fit 64 bits.
func (o *Outline) PassesInt64() bool {
	huge := func(n syntax.Node) bool {
		e, _ := n.(syntax.Expr)
		value := Constant(e)
		return value != nil && !value.IsInt64()
	}
	return slices.ContainsFunc(slices.Concat(o.Setup, o.Case), func(stmt syntax.Stmt) bool {
		return contains(stmt, huge) || o.Reader(stmt) != nil && slices.ContainsFunc(o.mentions(stmt), func(name Name) bool {
			return slices.ContainsFunc(o.values[name], huge)
		})
	})
}

// constantBits keeps the folding of constants quick.
const constantBits = 1 << 16

// Constant returns the value of arithmetic on literals, in which a whole float counts as an integer; or nil.
func Constant(e syntax.Expr) *big.Int {
	var x, y *big.Int
	op := syntax.STARSTAR
	switch e := Bare(e).(type) {
	case *syntax.Literal:
		switch value := e.Value.(type) {
		case int64:
			return big.NewInt(value)
		case *big.Int:
			return value
		case float64:
			if exact, ok := new(big.Rat).SetString(e.Raw); ok && exact.IsInt() {
				return exact.Num()
			}
		}
	case *syntax.UnaryExpr:
		x, op, y = new(big.Int), e.Op, Constant(e.X)
		if op != syntax.MINUS {
			return nil
		}
	case *syntax.BinaryExpr:
		x, op, y = Constant(e.X), e.Op, Constant(e.Y)
	case *syntax.CallExpr:
		if BuiltinCalled(e) == "pow" && len(e.Args) == 2 {
			x, y = Constant(e.Args[0]), Constant(e.Args[1])
		}
	}
	if x == nil || y == nil {
		return nil
	}
	small := y.Sign() >= 0 && y.Cmp(big.NewInt(int64(constantBits/(1+x.BitLen())))) <= 0
	switch z := new(big.Int); {
	case op == syntax.PLUS:
		return z.Add(x, y)
	case op == syntax.MINUS:
		return z.Sub(x, y)
	case op == syntax.STAR:
		return z.Mul(x, y)
	case op == syntax.LTLT && small:
		return z.Lsh(x, uint(y.Int64()))
	case op == syntax.STARSTAR && small:
		return z.Exp(x, y, nil)
	}
	return nil
}

func literal(n *big.Int, at syntax.Position) *syntax.Literal {
	return &syntax.Literal{Token: syntax.INT, TokenPos: at, Raw: n.String(), Value: n}
}
