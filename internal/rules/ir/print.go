package ir

import (
	"fmt"
	"slices"
	"strings"
)

var opNames = [...]string{
	Add: "+", Sub: "-", Mul: "*", Div: "//", Mod: "%", Shl: "<<", Shr: ">>", And: "&", Or: "|", Xor: "^",
	Less: "<", AtMost: "<=", Equal: "==", Unequal: "!=", Both: "&&", Either: "||",
	Quotient: "quotient", Min: "min", Max: "max", Below: "below", Select: "select", Sqrt: "sqrt", Ones: "ones",
	Zeros: "zeros",
	Load:  "load", LoadRaw: "raw", Peek: "peek", High: "high", Host: "host",
}

func (v Var) String() string { return fmt.Sprintf("v%d", int(v)) }

// String writes e with every operator in parentheses. A ! follows one that is checked for overflow.
func (e *Expr) String() string {
	name := opNames[e.Op]
	if e.Fault != 0 {
		name += "!"
	}
	switch {
	case e.Op == Const:
		return fmt.Sprint(e.Value)
	case e.Op == Ref:
		return e.Var.String()
	case name[0] < 'a' || name[0] > 'z':
		return fmt.Sprintf("(%v %s %v)", e.Args[0], name, e.Args[1])
	}
	return name + list(e.Args)
}

func list[T fmt.Stringer](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = item.String()
	}
	return "(" + strings.Join(words, ", ") + ")"
}

// String writes the body of f, a statement to a line. A break says how many blocks lie between it and its target.
func (f *Func) String() string {
	var text strings.Builder
	var write func(body []*Stmt, indent string, blocks []*Stmt)
	write = func(body []*Stmt, indent string, blocks []*Stmt) {
		for _, s := range body {
			text.WriteString(indent + s.head(blocks) + "\n")
			inner := blocks
			if s.Verb == Block {
				inner = append([]*Stmt{s}, blocks...)
			}
			write(s.Body, indent+"  ", inner)
			if len(s.Else) > 0 {
				text.WriteString(indent + "else\n")
				write(s.Else, indent+"  ", inner)
			}
		}
	}
	write(f.Body, "", nil)
	return text.String()
}

func (s *Stmt) head(blocks []*Stmt) string {
	switch s.Verb {
	case Set:
		return fmt.Sprintf("%v = %v", s.Var, s.Args[0])
	case Store:
		return "store" + list(s.Args)
	case If:
		return fmt.Sprint("if ", s.Args[0])
	case For:
		return fmt.Sprintf("for %v in range%s", s.Var, list(s.Args))
	case Break:
		return fmt.Sprint("break ", slices.Index(blocks, s.Target))
	case Call:
		return list(s.Results) + " = call" + list(s.Args)
	case Move:
		text := "move"
		for _, part := range s.Parts {
			text += " " + list(part)
		}
		return text
	}
	return [...]string{Loop: "loop", Block: "block", Bail: "bail"}[s.Verb]
}
