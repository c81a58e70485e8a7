package counting

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/find/counts"
	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/solve/draft"
)

// An output is what the cases print: one number within some words, or a list of numbers.
type output struct {
	table       counts.Table
	firstPoints []int // for each sample, the place of its first number in the table

	form string // the words, with slot for the number
	list *list

	// Where a case has no answer, it may print some fixed words, or -1 among remainders. A code stands for that.
	excuse string
	code   int64
}

// A list has as many numbers as a field says, and some more. Their place is one more number of the table.
type list struct {
	field     int // noField where the count is always extra
	extra     int64
	separator string
}

const slot = "\x00"

var (
	integer    = regexp.MustCompile(`-?\d+`)
	caseNumber = strconv.Itoa(draft.CaseNumber)
)

// withNumbers returns an answer with each number changed, but for that of the case.
func withNumbers(answer problem.Answer, change func(string) string) (lines problem.Answer) {
	for _, line := range answer {
		lines = append(lines, integer.ReplaceAllStringFunc(line, func(number string) string {
			if number == caseNumber && len(answer.Words()) > 1 {
				return number
			}
			return change(number)
		}))
	}
	return lines
}

func numbersIn(answer problem.Answer) (numbers []*big.Rat) {
	withNumbers(answer, func(text string) string {
		n, _ := new(big.Int).SetString(text, 10)
		numbers = append(numbers, new(big.Rat).SetInt(n))
		return text
	})
	return numbers
}

func formOf(answer problem.Answer) string {
	return strings.Join(withNumbers(answer, func(string) string { return slot }), "\n")
}

// read makes a table of some samples, unless their answers have no one form.
func (p *Proposer) read(samples []draft.Sample) (*output, bool) {
	out := &output{}
	regular := slices.DeleteFunc(slices.Clone(samples), p.isExcuse)
	if len(regular) == 0 {
		return out, true
	}
	if out.form = formOf(regular[0].Answer); strings.Count(out.form, slot) != 1 ||
		slices.ContainsFunc(regular, func(s draft.Sample) bool { return formOf(s.Answer) != out.form }) {
		if out.list = p.listIn(samples); out.list == nil {
			return nil, false
		}
	}
	if slices.ContainsFunc(regular, func(s draft.Sample) bool { return numbersIn(s.Answer)[0].Sign() == 0 }) {
		out.code = -1
	}
	p.describe(out)
	for _, s := range samples {
		values := numbersIn(s.Answer)
		if text := strings.Join(s.Answer, "\n"); p.isExcuse(s) {
			// Among remainders, only 0 by a large modulus is never met by chance.
			mistakable := p.modulus.exists() && (out.code != 0 || p.modulus.value < seldomMet)
			if out.list != nil || out.excuse != "" && out.excuse != text || mistakable {
				return nil, false
			}
			out.excuse, values = text, []*big.Rat{big.NewRat(out.code, 1)}
		}
		out.firstPoints = append(out.firstPoints, len(out.table.Points))
		for place, value := range values {
			var at []int64
			for _, axis := range p.axes {
				at = append(at, problem.Clamp(s.Values[axis.Field]))
			}
			if out.list != nil {
				at = append(at, out.list.first()+int64(place))
			}
			if len(out.table.Points) < counts.MaxPoints {
				out.table.Points = append(out.table.Points, counts.Point{At: at, Value: value})
			}
		}
	}
	return out, true
}

func (p *Proposer) isExcuse(s draft.Sample) bool {
	numbers := numbersIn(s.Answer)
	return numbers == nil || p.modulus.exists() && slices.ContainsFunc(numbers, func(n *big.Rat) bool { return n.Sign() < 0 })
}

// describe states the numbers of the table.
func (p *Proposer) describe(out *output) {
	shape := &out.table.Shape
	for _, axis := range p.axes {
		shape.Names, shape.Max = append(shape.Names, p.file.Spec().Fields[axis.Field].Name), append(shape.Max, axis.Limit)
	}
	if l := out.list; l != nil {
		count := l.extra
		if l.field != noField {
			count = shape.Max[slices.Index(shape.Names, p.file.Spec().Fields[l.field].Name)]
		}
		shape.Names, shape.Max = append(shape.Names, draft.NewPrinter(p.file.Header()).Fresh("place")), append(shape.Max, count)
	}
	if !p.modulus.isReplaced() {
		out.table.Modulus = p.modulus.value
	}
}

// first is the place of a list's first number: they go from 1 to n, or from 0 to n.
func (l *list) first() int64 {
	if l.field != noField && l.extra == 1 {
		return 0
	}
	return 1
}

func (p *Proposer) listIn(samples []draft.Sample) *list {
	separator := " "
	for _, s := range samples {
		if strings.Trim(formOf(s.Answer), slot+" \n") != "" {
			return nil
		}
		if len(s.Answer) > 1 {
			separator = "\n"
		}
	}
	fields := []int{noField}
	for _, axis := range p.axes {
		fields = append(fields, axis.Field)
	}
	for _, field := range fields {
		extra := func(s draft.Sample) int64 {
			if field == noField {
				return int64(len(s.Answer.Words()))
			}
			return int64(len(s.Answer.Words())) - problem.Clamp(s.Values[field])
		}
		if l := (&list{field, extra(samples[0]), separator}); !slices.ContainsFunc(samples, func(s draft.Sample) bool { return extra(s) != l.extra }) {
			return l
		}
	}
	return nil
}

// isLabels reports whether the table has too few different values to be one of counts.
func (out *output) isLabels() bool {
	values := map[string]bool{}
	for _, point := range out.table.Points {
		if values[point.Value.String()] = true; len(values) == fewestValues {
			return false
		}
	}
	return true
}

// reduced returns a sample as the file itself would give it, unless a count in it is too large to be seen whole.
func (p *Proposer) reduced(s draft.Sample) (own draft.Sample, whole bool) {
	const margin = 1 << 20 // a remainder is this much smaller than its modulus once in a million
	if !p.modulus.isReplaced() {
		return s, true
	}
	m, whole := p.modulus.in(s.Case), true
	s.Answer = withNumbers(s.Answer, func(text string) string {
		n, err := strconv.ParseInt(text, 10, 64)
		whole = whole && err == nil && n < counts.ExactPrime/margin
		return strconv.FormatInt(n%m, 10)
	})
	return s, whole
}
