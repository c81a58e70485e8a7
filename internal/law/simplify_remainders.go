package law

import "slices"

// mostListedRemainders is the longest list of remainders that reads better than the table which it stands for.
const mostListedRemainders = 4

// remainder splits n, if it is (x + shift) % modulus for a positive constant modulus.
func remainder(n *Node) (x *Node, shift, modulus int64, ok bool) {
	if n.Op != Mod || n.Args[1].Op != Const || n.Args[1].Int <= 0 {
		return nil, 0, 0, false
	}
	x, shift = Offset(n.Args[0])
	return x, shift, n.Args[1].Int, true
}

// parity splits n, if it says whether x + shift is odd: as a truth value, or as the number 0 or 1.
func parity(n *Node) (x *Node, shift int64, ok bool) {
	if n.Op == Eq && (n.Args[1].Is(0) || n.Args[1].Is(1)) {
		n, shift = n.Args[0], 1-n.Args[1].Int
	}
	x, own, modulus, ok := remainder(n)
	return x, (shift ^ own) & 1, ok && modulus == 2
}

func remainderIs(x *Node, modulus, r int64) *Node {
	return Apply(Eq, Apply(Mod, x, Int(modulus)), Int(r))
}

// tidyRemainders writes x % 2 == 0 for (x - 1) % 2 == 1, (x + 1) % 2 for (1, 0)[x % 2], and the like.
func tidyRemainders(n *Node) *Node {
	switch n.Op {
	case Mod:
		return tidyParity(n)
	case Lookup:
		return tidyRotation(n)
	case If:
		return tidyChoiceOfParities(n.Args[0], n.Args[1], n.Args[2])
	case Eq, Ne:
		if n.Args[1].Op == Const {
			return tidyTestOfRemainder(n.Op, n.Args[0], n.Args[1].Int)
		}
	}
	return nil
}

// tidyParity drops what does not matter from a number of which only the parity is taken: its sign, and even constants.
func tidyParity(n *Node) *Node {
	x, shift, ok := parity(n)
	if !ok {
		return nil
	}
	if x.Op == Abs && x.Args[0].Op == Sub {
		x = Apply(Add, x.Args[0].Args...)
	} else if x.Op == Abs {
		x = x.Args[0]
	}
	if tidy := Apply(Mod, Plus(x, shift), Int(2)); !Equal(tidy, n) {
		return tidy
	}
	return nil
}

// period splits a table that is read by a remainder, and has an item for each.
func period(n *Node) (x *Node, shift, modulus int64, ok bool) {
	if n.Op == Lookup {
		x, shift, modulus, ok = remainder(n.Args[0])
	}
	return x, shift, modulus, ok && int64(len(n.Table)) == modulus
}

// tidyRotation writes a table that only turns the remainders round as a remainder.
func tidyRotation(n *Node) *Node {
	x, shift, modulus, ok := period(n)
	for i := 0; ok && i < len(n.Table); i++ {
		ok = n.Table[i] == floorMod(n.Table[0]+int64(i), modulus)
	}
	if !ok {
		return nil
	}
	return Apply(Mod, Plus(x, floorMod(floorMod(shift, modulus)+n.Table[0], modulus)), Int(modulus))
}

// tidyChoiceOfParities writes the choice by one parity between another and its opposite as the parity of a sum.
func tidyChoiceOfParities(condition, then, otherwise *Node) *Node {
	chooser, chooserShift, ok := parity(condition)
	x, shift, isParity := parity(otherwise)
	if same, opposite, is := parity(then); !ok || !isParity || !is || !Equal(x, same) || shift == opposite {
		return nil
	}
	sum := Apply(Mod, Plus(Apply(Add, x, chooser), shift^chooserShift), Int(2))
	if then.Op == Eq {
		return Apply(Eq, sum, Int(1))
	}
	return sum
}

func tidyTestOfRemainder(op Op, term *Node, c int64) *Node {
	if x, shift, modulus, ok := period(term); ok {
		return listedRemainders(x, modulus, func(r int64) bool {
			return term.Table[floorMod(r+floorMod(shift, modulus), modulus)] == c == (op == Eq)
		})
	}
	x, shift, modulus, ok := remainder(term)
	switch {
	case !ok || c < 0 || c >= modulus:
		return nil
	case shift != 0:
		return Apply(op, Apply(Mod, x, Int(modulus)), Int(floorMod(c-floorMod(shift, modulus), modulus)))
	case modulus != 2:
		return nil
	case op == Ne:
		return remainderIs(x, 2, 1-c)
	case x.Op == BitOr || x.Op == BitAnd:
		joint := And // an OR is even, and an AND odd, only where both sides are
		if (x.Op == BitOr) == (c == 1) {
			joint = Or
		}
		return Apply(joint, remainderIs(x.Args[0], 2, c), remainderIs(x.Args[1], 2, c))
	}
	return nil
}

// listedRemainders returns the test that x has one of the wanted remainders, if few are wanted or few are not.
func listedRemainders(x *Node, modulus int64, wanted func(r int64) bool) *Node {
	var yes, no []int64
	for r := range modulus {
		if wanted(r) {
			yes = append(yes, r)
		} else {
			no = append(no, r)
		}
	}
	fewer := slices.MinFunc([][]int64{yes, no}, func(a, b []int64) int { return len(a) - len(b) })
	if len(fewer) > mostListedRemainders {
		return nil
	}
	listed := Tabled(In, Apply(Mod, x, Int(modulus)), fewer)
	if len(fewer) < len(yes) {
		return Apply(Not, listed)
	}
	return listed
}

func floorMod(a, modulus int64) int64 {
	r, _ := Binary(Mod)(a, modulus)
	return r
}
