// Package typed prepares a problem file for translation.
//
// An Outline (outline.go) arranges the top level, from what the text says of variables and effects (effects.go,
// hindsight.go, syntax.go) and of the input (readers.go). That is all that Python needs.
//
// Check turns an Outline into a Program (typed.go) in three steps. It lowers the syntax to a few kinds of statement
// (statements.go, expressions.go, calls.go, games.go), with loops in place of comprehensions (loops.go) and a variable
// for each group of assignments that reach the same reads (variables.go). It infers types (infer.go, types.go) by the
// signatures of the operations (signatures.go). Last it finds where each variable is declared (declare.go).
package typed

import (
	"math/big"

	"go.starlark.net/syntax"
)

// A Program is a problem file in which every value has a type.
type Program struct {
	Globals []*Var  // the top-level variables that functions read
	Funcs   []*Func // a top-level def is here once for each place that names it, so that it can serve several types
	Main    *Func
	Moves   *Func // the def moves as a search calls it, or nil. It offers each move to the operation "move"
	Cases   *Stmt // the loop over the cases, with which Main ends, or nil
	Number  *Var  // counts them
}

// A Func is a def, a lambda or the top level.
type Func struct {
	Name    string
	Remarks []string
	Params  []*Var
	Body    []*Stmt
	Cached  bool
	result  *cell
	returns bool // it gives a value somewhere
	closes  bool // it has a def or a lambda within
	line    int
}

// Result returns the type of what f returns.
func (f *Func) Result() Type { return f.result.get() }

// A Var is a variable with one type.
type Var struct {
	Name   string
	Origin Name     // the file's variable that it is a part of, or nil for one of our own
	Value  *big.Int // of a global that is only ever this constant

	cell    *cell
	owner   *Func  // of a variable that an inner function reads
	global  bool   // it is among the Globals
	sources []*Var // where ways meet, the assignments that may reach here
	merged  *Var
}

// Type returns the type of the variable.
func (v *Var) Type() Type { return v.cell.get() }

// A Stmt is a statement. Its Kind says which fields it has.
type Stmt struct {
	Kind       StmtKind
	Var        *Var
	Declares   bool // Var begins here
	Value      *Expr
	Body, Else []*Stmt
}

// A StmtKind is a kind of statement.
type StmtKind int8

// The kinds of statement.
const (
	Do      StmtKind = iota // Value
	Assign                  // Var = Value
	Declare                 // Var
	If                      // if Value: Body, else: Else
	While                   // while Value: Body
	For                     // for Var in Value: Body
	Return                  // Value, which may be nil; from the function, or from the nearest "block"
	Break
	Continue
)

// An Expr applies an operation to arguments. Op is one of signatures.go, or else:
//
//	number, string, constant   Number; Text; Text, which is True, False, None, WIN, LOSE, DRAW or PLAY
//	variable, block            Var; what Body returns
//	function, closure          Func, which is one of the top level; or is defined here
//	call                       Args[0] called with the rest
//	list, tuple, dict          of the Args, which for a dict are keys and values in turn
//	item                       item Number of the Tuple Args[0]
//	print, spread              print(Args…), where a spread stands for the items of its argument
//	move, wins, outcome, grundy, offer   of a state; offer takes a whole result of moves
//	forget, trim               empty the table of Func; the same, only if it has grown large
type Expr struct {
	Op   string
	Args []*Expr
	Line int

	Number *big.Int
	Text   string
	Var    *Var
	Func   *Func
	Body   []*Stmt

	// The operation gives a value of type Made. It is converted to Type, and then to As, which its user takes.
	Made, Type, As Type

	Unpacks int // an index takes Args[0] apart, which must have just that many items; or 0

	effect  bool
	changer syntax.Node // the syntax by which it may change Args[0] in place
	cells   map[string]*cell
}

// Check lowers and types a file.
func Check(o *Outline) *Program {
	p := lower(o)
	infer(o, p)
	for _, f := range append([]*Func{p.Main}, p.Funcs...) {
		declare(f)
	}
	return p
}

// Walk visits the statements and the expressions of a block, and of the blocks and closures within it.
func Walk(block []*Stmt, stmt func(*Stmt), expr func(*Expr)) {
	var walk func(e *Expr)
	walk = func(e *Expr) {
		expr(e)
		for _, arg := range e.Args {
			walk(arg)
		}
		if e.Op == "closure" {
			Walk(e.Func.Body, stmt, expr)
		}
		Walk(e.Body, stmt, expr)
	}
	for _, s := range block {
		stmt(s)
		if s.Value != nil {
			walk(s.Value)
		}
		Walk(s.Body, stmt, expr)
		Walk(s.Else, stmt, expr)
	}
}
