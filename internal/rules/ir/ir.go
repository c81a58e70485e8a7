// Package ir is the form that compiled rules take between Starlark and machine code: structured loops and branches
// over variables of 64 bits and one block of memory. Nothing of Starlark is left in it.
//
// Statements are in ir.go, expressions in expr.go, shorthand.go and divide.go, and print.go writes both as text.
package ir

// A Var is a variable of 64 bits. Variables are numbered from 1, in the order in which they are made.
type Var int32

// A Fault says why a function gave up. Its meaning is up to the function's maker, and 0 is none.
type Fault int32

// An Area is a part of the memory. A store in one never changes what a load from another gives.
// One below 0 is scratch, which nothing but the function itself reads.
type Area int8

// Heap is the area of an access that names none, and the only one that Host may change outside an amd64.Program.
const Heap Area = 0

// A Verb is the kind of a statement.
type Verb int8

// The statements.
const (
	Set   Verb = iota // Var = Args[0]
	Store             // the Width bytes at address Args[0] = Args[1]
	If                // if Args[0] is not 0, Body; otherwise Else
	For               // Body, with Var from Args[0] up to, but not including, Args[1]
	Loop              // Body, over and over
	Block             // Body; in an amd64.Program, its Fault goes to its end
	Break             // go to the end of Target, a Block around this statement
	Bail              // give up, with Fault
	Call              // Results = Func(Args)
	Move              // a move leaves Parts; only in an outline, which is for reading and not for running
	Poke              // Store, at an address of the process; only in an amd64.Program
	Tick              // burn Args[0] of fuel; only in an amd64.Program
)

// A Stmt is a statement. Its Verb says which fields count.
type Stmt struct {
	Verb       Verb
	Var        Var
	Args       []*Expr
	Body, Else []*Stmt
	Target     *Stmt
	Width      int
	Area       Area // of a Store or a Poke
	Rare       bool // the Body of this If seldom runs
	Fault      Fault
	Func       *Func
	Results    []Var
	Parts      [][]*Expr
}

// A Func is a function. It may read the variables of its caller that are numbered below First; what it writes to
// them is lost unless they are among its Results. A variable that passes a value from one turn of a loop to the next
// is also set before that loop.
type Func struct {
	Params, Results []Var
	First           Var
	Body            []*Stmt
}

// Walk calls visit with each statement of body, the outer before the inner. It does not follow calls.
func Walk(body []*Stmt, visit func(*Stmt)) {
	for _, s := range body {
		visit(s)
		Walk(s.Body, visit)
		Walk(s.Else, visit)
	}
}
