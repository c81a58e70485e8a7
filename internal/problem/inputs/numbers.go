package inputs

import (
	"math/big"
	"math/bits"
	"math/rand/v2"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
)

// A pen makes the values of one field. Its style decides what kind of value, and holds at any size; chance does the rest.
type pen struct {
	style, chance *rand.Rand
	constants     []int64
	earlier       []problem.Value // the fields before this one
	full          bool
	at            int // where fit takes items out of a list, or puts them in
}

func (s *Source) newPen(style uint64) *pen {
	return &pen{style: rand.New(rand.NewPCG(style, 1)), chance: s.random, constants: s.spec.Constants, at: mostItems}
}

func pick[T any](r *rand.Rand, options []T) T { return options[r.IntN(len(options))] }

// A span is a range of integers whose width and sums fit 64 bits.
type span struct{ low, high int64 }

const widest = 1<<62 - 1

func spanOf(t problem.Type) span {
	low, high := t.Bounds()
	return span{min(max(low, -widest), widest), min(max(high, -widest), widest)}
}

func (s span) clamp(n int64) int64      { return min(max(n, s.low), s.high) }
func (s span) holds(n int64) bool       { return s.low <= n && n <= s.high }
func (s span) any(r *rand.Rand) int64   { return s.low + r.Int64N(s.high-s.low+1) }
func (s span) near(n, reach int64) span { return span{s.clamp(n - reach), s.clamp(n + reach)} }

// anyScale returns an integer whose count of digits is uniform.
func (s span) anyScale(r *rand.Rand) int64 {
	return s.near(s.clamp(0), (s.high-s.low)>>r.IntN(bits.Len64(uint64(s.high-s.low))+1)/2+1).any(r)
}

// A spread is a way to draw integers of a span. It may miss the span a little.
type spread func(p *pen, s span) func() int64

var spreads = []spread{uniform, uniform, uniform, uniform, scattered, clustered, extreme, nearConstants, multiples, powers}

func uniform(p *pen, s span) func() int64   { return func() int64 { return s.any(p.chance) } }
func scattered(p *pen, s span) func() int64 { return func() int64 { return s.anyScale(p.chance) } }

func clustered(p *pen, s span) func() int64 {
	return uniform(p, s.near(s.any(p.chance), 1<<p.style.IntN(4)))
}

func extreme(p *pen, s span) func() int64 {
	reach := p.style.Int64N(3)
	return func() int64 { return s.near(pick(p.chance, []int64{s.low, s.high}), reach).any(p.chance) }
}

func nearConstants(p *pen, s span) func() int64 {
	return func() int64 {
		if len(p.constants) > 0 {
			if n := min(pick(p.chance, p.constants), widest) + p.chance.Int64N(3) - 1; s.holds(n) {
				return n
			}
		}
		return s.any(p.chance)
	}
}

func multiples(p *pen, s span) func() int64 {
	step := pick(p.style, []int64{2, 2, 3, 6, max(abs(s.anyScale(p.chance)), 1)})
	rest := p.style.Int64N(2)
	return func() int64 { return s.any(p.chance)/step*step + rest }
}

func powers(p *pen, s span) func() int64 {
	offset := pick(p.style, []int64{0, 0, -1, 1})
	return func() int64 { return 1<<bits.Len64(uint64(abs(s.anyScale(p.chance))))>>1 + offset }
}

// primes is not among the spreads, since it is slow: only a promise calls for it.
func primes(p *pen, s span) func() int64 {
	return func() int64 {
		n := s.any(p.chance)
		for n > max(s.low, 2) && !big.NewInt(n).ProbablyPrime(0) { // which is exact below 2^64
			n--
		}
		return n
	}
}

// related draws what earlier fields suggest: their values, sums, differences and multiples, or nearly so.
func related(p *pen, s span) func() int64 {
	operand := func() int64 {
		if len(p.earlier) == 0 {
			return s.any(p.chance)
		}
		return sumOf(pick(p.chance, p.earlier))
	}
	return func() int64 {
		x, y := operand(), operand()
		n := pick(p.chance, []int64{x, x, x + 1, x - 1, x - y, x - y, x + y, x * y, x / 2, x * (2 + p.chance.Int64N(3))})
		if !s.holds(n) {
			return s.any(p.chance)
		}
		return n
	}
}

// sumOf adds up the integers within v, and counts the letters.
func sumOf(v problem.Value) (sum int64) {
	switch v := v.(type) {
	case starlark.Int:
		return problem.Clamp(v)
	case starlark.Tuple:
		for _, item := range v {
			sum += sumOf(item)
		}
		return sum
	}
	return int64(starlark.Len(v))
}

// draw returns a value for a whole field. After a failure it favours what promises tend to ask for.
func (p *pen) draw(t problem.Type, isLength, failed bool) problem.Value {
	if t.Kind != problem.Int {
		return p.drawLarge(t)
	}
	s := spanOf(t)
	options := []spread{pick(p.style, spreads), pick(p.style, spreads), pick(p.style, spreads), related}
	switch {
	case p.full && isLength:
		s.low, options = s.clamp(s.high-s.high/8-1), []spread{uniform, extreme}
	case p.full && s.high >= -s.low:
		s.low = s.clamp(s.high - s.high/4)
	case p.full:
		s.high = s.clamp(s.low - s.low/4)
	case isLength:
		options = []spread{uniform, uniform, uniform, uniform, uniform, related}
	}
	if failed {
		switch p.style.IntN(6) {
		case 0, 1:
			s, options = spanOf(t), []spread{related}
		case 2:
			options = []spread{primes}
		}
	}
	return p.integers(t, s, pick(p.style, options))()
}

// drawLarge draws a list or a word. If it should be full, it passes over styles that only make small numbers.
func (p *pen) drawLarge(t problem.Type) problem.Value {
	const tries = 4
	v := p.maker(t)()
	if !p.full || t.Kind != problem.List || t.Of[0].Kind != problem.Int {
		return v
	}
	for range tries {
		if magnitudeOf(v) >= spanOf(t.Of[0]).high/2 {
			break
		}
		v = p.maker(t)()
	}
	return v
}

// integers returns a maker of values of t from a span of it. Where t passes that span's 62 bits, so do most values.
func (p *pen) integers(t problem.Type, s span, style spread) maker {
	if isHuge(t) && (p.full || p.style.IntN(4) > 0) {
		return func() problem.Value { return p.huge(t) }
	}
	next := style(p, s)
	return func() problem.Value { return number(t, s.clamp(next())) }
}

func isHuge(t problem.Type) bool {
	low, high := t.Bounds()
	return low < -widest || high > widest
}

func (p *pen) huge(t problem.Type) starlark.Int {
	width := t.Max.Sub(t.Min).Add(problem.Number(1))
	offset := problem.Number(0)
	for range width.BigInt().BitLen()/64 + 2 {
		offset = offset.Lsh(64).Or(starlark.MakeUint64(p.chance.Uint64()))
	}
	if p.chance.IntN(8) == 0 {
		return clampInt(t, t.Max.Sub(problem.Number(p.chance.Int64N(3))))
	}
	return t.Min.Add(offset.Mod(width))
}
