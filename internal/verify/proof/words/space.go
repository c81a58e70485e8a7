// Package words decides conditions over bounded integers, by turning them into decision diagrams over their digits.
//
// A Space (space.go) gives each variable a word of binary or Fibonacci digits (word.go), and interleaves the digits
// of all, highest first. A linear comparison is built digit by digit (linear.go). Any other term gets a word of its
// own, which a relation ties to its arguments (define.go) and which is quantified at once.
//
// Where a term is beyond it, that relation allows too many values, and never too few. So a condition becomes two
// sets: where it surely holds, and where it may. Both mean something only while each variable is within its Range.
package words

import (
	"math/big"

	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
)

// A Set is known from within and from without. The two are equal where it is exact.
type Set struct{ Sure, May bdd.Node }

// Exactly returns a set that is known exactly.
func Exactly(f bdd.Node) Set { return Set{f, f} }

// A Space holds the diagrams of one pool's terms.
type Space struct {
	*bdd.Manager
	pool      *logic.Pool
	fibonacci bool

	words     map[*logic.Term]*word
	helpers   map[*logic.Term]*logic.Term // the variable that stands for a term
	sets      map[*logic.Term]Set
	relations map[*logic.Term]relation
	graphs    map[*logic.Function]bdd.Node
	points    map[[2]*logic.Term]bdd.Node // where a variable is a constant

	// Breaks cut the interval of a variable into pieces, on each of which a term that is beyond the space is bounded
	// by itself. They must be sorted upward.
	Breaks []*big.Int

	// Lemmas are the facts of arithmetic that the diagrams so far take on trust.
	Lemmas map[Lemma]bool
}

// A Lemma is a fact that is used and not proved.
type Lemma int

// The lemmas.
const (
	GoldenShift Lemma = iota // floor(nφ) is 1 more than n - 1 with its Fibonacci digits moved up a place
	Divisors                 // what the powers of 2 and the sizes say about whether one number divides another
	SmallPrimes              // a number's least prime factor, as far as 2, 3 and 5 show it
)

// New returns a space whose wide words have Fibonacci digits, or else binary ones.
func New(pool *logic.Pool, fibonacci bool) *Space {
	// A step costs more once the nodes have outgrown the processor's cache. The most of them take some 60 MB.
	const unitsPerStep, nodesPerUnit, mostUnits, mostNodes = 8, 1 << 15, 24, 2 << 20
	s := &Space{
		pool: pool, fibonacci: fibonacci, words: map[*logic.Term]*word{}, helpers: map[*logic.Term]*logic.Term{},
		sets: map[*logic.Term]Set{}, relations: map[*logic.Term]relation{}, graphs: map[*logic.Function]bdd.Node{},
		points: map[[2]*logic.Term]bdd.Node{}, Lemmas: map[Lemma]bool{},
	}
	s.Manager = bdd.New(func(steps int64) {
		pool.Spend(steps * int64(min(unitsPerStep+s.Size()/nodesPerUnit, mostUnits)))
		if s.Size() > mostNodes {
			logic.Stop("the diagrams have more than %d nodes", mostNodes)
		}
	})
	return s
}

// Where returns the set in which a condition holds.
func (s *Space) Where(t *logic.Term) Set {
	set, ok := s.sets[t]
	if ok {
		return set
	}
	switch t.Op {
	case logic.Sum:
		set = Exactly(bdd.Node(t.Const.Int64()))
	case logic.And:
		set = s.Where(t.Args[0])
		if set.May != bdd.False {
			set = s.Both(set, s.Where(t.Args[1]))
		}
	case logic.Not:
		set = s.Outside(s.Where(t.Args[0]))
	case logic.Exists:
		set = s.Some(s.Where(t.Args[0]), Exactly(s.Range(t.Args[1:]...)), t.Args[1:]...)
	case logic.AtMostZero, logic.IsZero:
		set = s.comparison(t)
	default:
		panic("words: an integer is no condition")
	}
	s.sets[t] = set
	return set
}

// comparison builds it on the words of the addends, and then ties each of those to what it stands for.
func (s *Space) comparison(t *logic.Term) Set {
	constant, coefs, terms := t.Args[0].Addends()
	sum := linear{constant: constant}
	for i, term := range terms {
		sum.add(coefs[i], s.wordFor(term))
	}
	holds := s.atMostZero(sum)
	if t.Op == logic.IsZero {
		holds = s.And(holds, s.atMostZero(sum.negated()))
	}
	may := s.through(holds, terms...)
	if may.exact {
		return Exactly(may.Node)
	}
	return Set{s.Not(s.through(s.Not(holds), terms...).Node), may.Node}
}

// each applies an operation that keeps inclusion to both sides of two sets.
func each(a, b Set, op func(a, b bdd.Node) bdd.Node) Set {
	sure := op(a.Sure, b.Sure)
	if a.Sure == a.May && b.Sure == b.May {
		return Exactly(sure)
	}
	return Set{sure, op(a.May, b.May)}
}

// Both returns the intersection.
func (s *Space) Both(a, b Set) Set { return each(a, b, s.And) }

// Either returns the union.
func (s *Space) Either(a, b Set) Set { return each(a, b, s.Or) }

// Outside returns the complement.
func (s *Space) Outside(a Set) Set { return Set{s.Not(a.May), s.Not(a.Sure)} }

// Some returns where some digits for the variables lie in both sets, one of which must keep them within their Range.
func (s *Space) Some(a, b Set, vars ...*logic.Term) Set {
	return each(a, b, func(a, b bdd.Node) bdd.Node { return s.Project(a, b, vars...) })
}

// Project is Some for exact sets.
func (s *Space) Project(a, b bdd.Node, vars ...*logic.Term) bdd.Node {
	var lasts []bdd.Level
	for _, v := range vars {
		lasts = append(lasts, s.word(v).levels[0])
	}
	return s.AndExists(a, b, s.Words(lasts))
}

// Range returns where the variables lie within their intervals, each in its one proper spelling.
func (s *Space) Range(vars ...*logic.Term) bdd.Node {
	all := bdd.True
	for _, v := range vars {
		all = s.And(all, s.word(v).within)
	}
	return all
}

// Moved returns f with other variables in the place of some. Each has the interval of the one that it replaces.
func (s *Space) Moved(f bdd.Node, from, to []*logic.Term) bdd.Node {
	levels := map[bdd.Level]bdd.Level{}
	for i, v := range from {
		if v.Lo.Cmp(to[i].Lo) != 0 || v.Hi.Cmp(to[i].Hi) != 0 {
			panic("words: the intervals differ")
		}
		for digit, level := range s.word(v).levels {
			levels[level] = s.word(to[i]).levels[digit]
		}
	}
	return s.Rename(f, levels)
}

// Pick returns constants for the variables that lie in f, which must not be empty and must keep them in their Range.
// Where a digit is free, high says whether it is 1, given its place from 0.
func (s *Space) Pick(f bdd.Node, vars []*logic.Term, high func(place int) bool) []*logic.Term {
	path := s.Path(f, func(level bdd.Level) bool { return high(placeOf(level)) })
	values := make([]*logic.Term, len(vars))
	for i, v := range vars {
		w := s.word(v)
		value := new(big.Int).Set(w.offset)
		for place, level := range w.levels {
			if set, tested := path[level]; set || !tested && high(place) {
				value.Add(value, w.weights[place])
			}
		}
		values[i] = s.pool.Big(value)
	}
	return values
}

// Least is Pick with the digits as low as they can be.
func (s *Space) Least(f bdd.Node, vars []*logic.Term) []*logic.Term {
	return s.Pick(f, vars, func(int) bool { return false })
}

// Point returns where the variables equal some constants, which is nowhere if one lies outside its interval.
func (s *Space) Point(vars, values []*logic.Term) bdd.Node {
	point := bdd.True
	for i, v := range vars {
		if values[i].Const.Cmp(v.Lo) < 0 || values[i].Const.Cmp(v.Hi) > 0 {
			return bdd.False
		}
		point = s.And(point, s.spelled(s.word(v), values[i].Const))
	}
	return point
}

// Slices returns what is left of f where a variable is 0, 1 and so on, for count values.
func (s *Space) Slices(f bdd.Node, v *logic.Term, count int) []bdd.Node {
	slices := make([]bdd.Node, count)
	for n := range slices {
		at := [2]*logic.Term{v, s.pool.Int(int64(n))}
		if _, ok := s.points[at]; !ok {
			s.points[at] = s.Point(at[:1], at[1:])
		}
		slices[n] = s.Project(f, s.points[at], v)
	}
	return slices
}

// Possible reports whether a condition may hold anywhere in f, with its other variables in their Range.
func (s *Space) Possible(f bdd.Node, condition *logic.Term) bool {
	f = s.And(f, s.Where(condition).May)
	return f != bdd.False && s.And(f, s.Range(condition.Vars()...)) != bdd.False
}
