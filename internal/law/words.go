package law

import (
	"fmt"
	"strconv"
	"strings"
)

// A level is how tightly an expression holds together, as in Python.
type level uint8

const (
	levelWhere level = iota
	levelIf
	levelOr
	levelAnd
	levelNot
	levelCompare
	levelBits
	levelSum
	levelProduct
	levelPower
	levelAtom
)

// A table of more than longTable items is shown by its first shownItems, its last and its length.
const (
	longTable  = 48
	shownItems = 12
)

// String puts an expression into words that read like Python.
func (n *Node) String() string { return n.at(levelWhere) }

// at returns the words of n, in brackets unless they hold together at least as tightly as least.
func (n *Node) at(least level) string {
	text, holds := n.words()
	if holds < least {
		return "(" + text + ")"
	}
	return text
}

func (n *Node) words() (string, level) {
	if holds, known := n.Known(); known {
		return map[bool]string{true: "True", false: "False"}[holds], levelAtom
	}
	switch n.Op {
	case Const:
		if n.Int < 0 {
			return strconv.FormatInt(n.Int, 10), levelPower
		}
		return strconv.FormatInt(n.Int, 10), levelAtom
	case Var:
		return n.Name, levelAtom
	case Let:
		return n.whereWords(), levelWhere
	case Pow:
		return n.Args[0].at(levelAtom) + "**" + n.Args[1].at(levelAtom), levelPower
	case Recur, Term:
		return n.recurWords(), levelWhere
	case If:
		return n.Args[1].at(levelOr) + " if " + n.Args[0].at(levelOr) + " else " + n.Args[2].at(levelIf), levelIf
	case Pow2:
		return "2**" + n.Args[0].at(levelAtom), levelPower
	case In:
		return n.Args[0].at(levelSum) + " in " + tableWords(n.Table), levelCompare
	case Not:
		if opposite := Negate(n.Args[0]); opposite.Op != Not {
			return opposite.words()
		}
		if a := n.Args[0]; a.Op == In {
			return a.Args[0].at(levelSum) + " not in " + tableWords(a.Table), levelCompare
		}
		return "not " + n.Args[0].at(levelAtom), levelNot
	}
	if n.Op.Symbol() != "" {
		return n.infixWords()
	}
	return n.callWords(), levelAtom
}

func (n *Node) whereWords() string {
	var definitions []string
	for ; n.Op == Let; n = n.Args[1] {
		definitions = append(definitions, n.Name+" = "+n.Args[0].at(levelIf))
	}
	return n.String() + ", where " + strings.Join(definitions, ", ")
}

// infixWords adds the brackets that Python needs, and those that a reader used to C++ would miss.
func (n *Node) infixWords() (string, level) {
	a, b, op := n.Args[0], n.Args[1], operators[n.Op]
	left, right := op.binds, op.binds+1
	switch op.binds {
	case levelCompare:
		left, right = levelSum, levelSum
		if (n.Op == Lt || n.Op == Le) && a.Op == Const {
			a, b, op.symbol = b, a, strings.Replace(op.symbol, "<", ">", 1)
		}
	case levelBits:
		left, right = levelPower, levelPower
	case levelOr:
		left, right = levelNot, levelNot
	}
	if n.Op == Sub && a.Is(0) {
		return "-" + b.at(levelAtom), levelPower
	}
	if n.Op == And || n.Op == Or || op.binds == levelBits {
		if a.Op == n.Op {
			left = op.binds
		}
		if b.Op == n.Op {
			right = op.binds
		}
	}
	return a.at(left) + " " + op.symbol + " " + b.at(right), op.binds
}

func (n *Node) callWords() string {
	name, args := n.Op.String(), n.Args
	switch n.Op {
	case Call:
		name = n.Name
	case Surd:
		return surdWords(args[0], args[1], args[2], args[3])
	case Lookup:
		return tableWords(n.Table) + "[" + args[0].String() + "]"
	case Rank:
		return "count(t <= " + args[0].at(levelSum) + " for t in " + tableWords(n.Table) + ")"
	case Item:
		return itemWords(args[0], args[1])
	case Range:
		if args[0].Is(0) {
			args = args[1:]
		}
	case Map, Filter:
		return "[" + generatorWords(n, n.Op) + "]"
	case First:
		return name + "(" + args[1].at(levelOr) + loopWords(n) + ")"
	case Len:
		if args[0].Op == Filter {
			return "count(" + args[0].Args[1].at(levelOr) + loopWords(args[0]) + ")"
		}
	case Fold:
		return fmt.Sprintf("fold(%s = %s, then %s%s)", n.Acc, args[1].at(levelIf), args[2].at(levelIf), loopWords(n))
	case SumOf, XorOf, MinOf, MaxOf, GcdOf:
		name = strings.TrimSuffix(name, "_of")
		if args[0].Op == Map || args[0].Op == Filter {
			return name + "(" + generatorWords(args[0], n.Op) + ")"
		}
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.at(levelIf)
	}
	return name + "(" + strings.Join(texts, ", ") + ")"
}

func surdWords(a, b, c, d *Node) string {
	if Equal(a, b) && c.Is(5) && d.Is(2) { // the golden ratio
		return "floor(" + a.at(levelProduct) + " * (1 + sqrt(5)) / 2)"
	}
	sum := "sqrt(" + c.String() + ")"
	if !b.Is(1) {
		sum = b.at(levelProduct) + " * " + sum
	}
	if !a.Is(0) {
		sum = a.at(levelSum) + " + " + sum
	}
	if d.Is(1) {
		return "floor(" + sum + ")"
	}
	return "floor((" + sum + ") / " + d.at(levelAtom) + ")"
}

func itemWords(list, index *Node) string {
	if row, col, ok := CellOf(list, index); ok {
		return BoardVar + "[" + row.String() + "][" + col.String() + "]"
	}
	if term, k := Offset(index); k < 0 && Equal(term, Apply(Len, list)) {
		index = Int(k)
	}
	return list.at(levelAtom) + "[" + index.String() + "]"
}

// loopWords returns the " for x in p if …" of a node that binds x.
func loopWords(n *Node) string {
	if list := n.Args[0]; list.Op == Filter && list.Name == n.Name && n.Op != First {
		return loopWords(list) + " if " + list.Args[1].at(levelOr)
	}
	return " for " + n.Name + " in " + n.Args[0].at(levelOr)
}

// generatorWords writes a Map or a Filter for the operator that consumes it. A sum of sums is one sum.
func generatorWords(n *Node, consumer Op) string {
	if n.Op == Filter {
		return n.Name + loopWords(n) + " if " + n.Args[1].at(levelOr)
	}
	loops, body := loopWords(n), n.Args[1]
	for (consumer == SumOf || consumer == XorOf) && body.Op == consumer && body.Args[0].Op == Map {
		loops, body = loops+loopWords(body.Args[0]), body.Args[0].Args[1]
	}
	return body.at(levelIf) + loops
}

func tableWords(table []int64) string {
	items := func(table []int64) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(table), "[]"), " ", ", ")
	}
	switch {
	case len(table) == 1:
		return "(" + items(table) + ",)"
	case len(table) <= longTable:
		return "(" + items(table) + ")"
	}
	return fmt.Sprintf("(%s, ..., %d: %d values)", items(table[:shownItems]), table[len(table)-1], len(table))
}
