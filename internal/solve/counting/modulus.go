package counting

import (
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/find/counts"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/script"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	noField = -1
	// leastHidden is the least constant that is taken for the modulus of the output where print does not show it.
	leastHidden = 1000
	// seldomMet is the least modulus that no count is a multiple of by chance.
	seldomMet = 1 << 24
	// probePrime stands in for such a modulus, to see whether the output follows it. A brute force soon counts past it.
	probePrime = 101
)

// A modulus is what a file's output is a remainder by: a constant, or a field, or neither.
type modulus struct {
	value   int64
	field   int
	certain bool // print shows it, or a probe has

	sites []site // where it is used, in order
}

// A site is an expression whose value is the modulus less a little, as in pow(a, m - 2, m).
type site struct {
	syntax.Expr
	less int64
}

func (m modulus) exists() bool { return m.value != 0 || m.field != noField }

// isReplaced reports whether the file is run with a larger modulus. A large prime shows the counts well enough.
func (m modulus) isReplaced() bool {
	return m.sites != nil && !(m.value > seldomMet && m.value <= law.MaxModulus && arith.IsPrime(uint64(m.value)))
}

func (m modulus) in(c problem.Case) int64 {
	if m.field != noField {
		return problem.Clamp(c.Values[m.field])
	}
	return m.value
}

// replaced returns a file with another number at some sites.
func replaced(text string, sites []site, by int64) string {
	lines := slices.Collect(strings.Lines(text))
	for _, s := range slices.Backward(sites) {
		if start, end := s.Span(); start.Line == end.Line {
			line := []rune(lines[start.Line-1])
			lines[start.Line-1] = string(line[:start.Col-1]) + strconv.FormatInt(by-s.less, 10) + string(line[end.Col-1:])
		}
	}
	return strings.Join(lines, "")
}

// modulusOf finds the modulus of a file. It reports false where the output is a remainder by something else, since a
// law that was fitted to small counts would then miss it.
func modulusOf(file *script.File) (m modulus, understood bool) {
	u := usesIn(file)
	m = modulus{field: noField, certain: len(u.printed) > 0 && !u.printsOther}
	candidates := slices.DeleteFunc(slices.Clone(u.divisors), func(e syntax.Expr) bool {
		value, _ := u.constant(e)
		return value < leastHidden && !u.isOnlyModulus(e)
	})
	if candidates = append(candidates, u.printed...); len(candidates) == 0 {
		m.certain = true
		return m, true
	}
	last := candidates[len(candidates)-1]
	value, isConstant := u.constant(last)
	switch {
	case isConstant && value < leastHidden:
		m.value, m.sites = value, u.sitesOf(func(e syntax.Expr) (int64, bool) {
			return 0, slices.Contains(u.printed, e) || nameOf(e) != "" && nameOf(e) == nameOf(last)
		})
	case isConstant:
		m.value, m.sites = value, u.sitesOf(func(e syntax.Expr) (int64, bool) {
			own, ok := u.constant(e)
			return value - own, ok && (own == value || own == value-2)
		})
	case u.isOnlyModulus(last):
		m.field, m.sites = u.fieldOf(last), u.sitesOf(func(e syntax.Expr) (int64, bool) { return 0, nameOf(e) == nameOf(last) })
	default:
		return m, false
	}
	// A second modulus might never be reached by the small counts, and then nothing would tell of it.
	return m, m.value >= 0 && m.exists() && !slices.ContainsFunc(candidates, func(e syntax.Expr) bool {
		other, _ := u.constant(e)
		return other != m.value || u.fieldOf(e) != m.field
	})
}

// modulusHolds reports whether the output is a remainder by the modulus: whether with a small one in its place, the
// file prints the remainders by that.
func (p *Proposer) modulusHolds(b *work.Budget) bool {
	const witnesses, surelyWhole = 3, 1 << 20
	if p.modulus.certain {
		return true
	}
	probe, err := p.file.Rewritten(replaced(p.file.Text, p.modulus.sites, probePrime))
	if err != nil {
		return false
	}
	table, seen := draft.NewTable(probe), 0
	for _, s := range p.gatherer.Samples {
		whole := numbersIn(s.Answer)
		if len(whole) == 0 {
			continue
		}
		last := whole[len(whole)-1].Num()
		if last.IsInt64() && last.Int64() < probePrime {
			continue
		}
		answer, ok := table.Ask(b, s.Case)
		if !ok || len(numbersIn(answer)) != len(whole) {
			return false
		}
		rest := numbersIn(answer)[len(whole)-1].Num().Int64()
		if rest >= probePrime || last.Int64() < surelyWhole && rest != last.Int64()%probePrime || last.Int64() >= counts.ExactPrime {
			return false
		}
		if seen++; seen == witnesses {
			break
		}
	}
	p.modulus.certain = seen > 0
	return p.modulus.certain
}
