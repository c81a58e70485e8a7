package printed

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// roundedFrom is the least number that programs round when they print it with an exponent, as in 1.23457e+06.
const roundedFrom = 1_000_000

// mostDigits keeps the arithmetic on one value quick. A longer one is left out, like one that was rounded.
const mostDigits = 5000

var (
	floating = regexp.MustCompile(`^-?\d+(\.\d+)?(e[+-]?\d{1,3})?`)
	// Spaces around a slash make a fraction only at the end of a line: elsewhere such a slash is a filler.
	denominator = regexp.MustCompile(`^(/0*[1-9]\d*| / 0*[1-9]\d*$)`)
)

// isSign tells the minus of "n=-1" from the dashes of "0-9" and "3--1".
func (lx *lexer) isSign(at int) bool {
	return lx.line[at] == '-' && at+1 < len(lx.line) && isDigit(lx.line[at+1]) &&
		(at == 0 || strings.IndexByte(separators+"([{=:>", lx.line[at-1]) >= 0)
}

// number takes the number at that place, and returns its end.
func (lx *lexer) number(at int) int {
	end := at + 1
	for end < len(lx.line) && isDigit(lx.line[end]) {
		end++
	}
	rest := lx.line[end:]
	switch {
	case lx.isDigitRun(at, end):
		for ; at < end && len(lx.fields) <= maxFields; at++ {
			lx.emit(number, int64(lx.line[at]-'0'), at+1)
		}
		return end
	case strings.HasPrefix(rest, "."), strings.HasPrefix(rest, "e"):
		return lx.floating(at)
	case strings.HasPrefix(rest, "/"), strings.HasPrefix(rest, " / "):
		end += len(denominator.FindString(rest))
	}
	written := lx.line[at:end]
	if strings.HasPrefix(rest, "ll") || strings.HasPrefix(rest, "l,") {
		end += len(rest) - len(strings.TrimLeft(rest, "l")) // a long in C or Java
	}
	if value, err := strconv.ParseInt(written, 10, 64); err == nil {
		return lx.emit(number, value, end)
	} else if len(written) > mostDigits {
		return lx.emit(rounded, 0, end)
	}
	above, below, _ := strings.Cut(strings.ReplaceAll(written, " ", ""), "/")
	value, _ := new(big.Rat).SetString(above) // which reads 010 as ten only where there is no slash
	if divisor, ok := new(big.Rat).SetString(below); ok {
		value.Quo(value, divisor)
	}
	return lx.rational(value, end)
}

func (lx *lexer) rational(value *big.Rat, end int) int {
	if value.IsInt() && value.Num().IsInt64() {
		return lx.emit(number, value.Num().Int64(), end)
	}
	lx.exact = append(lx.exact, value)
	return lx.emit(exact, int64(len(lx.exact)-1), end)
}

// floating takes a number such as 12.0 or 1.5e+01.
func (lx *lexer) floating(at int) int {
	written := floating.FindString(lx.line[at:min(at+mostDigits, len(lx.line))])
	end := at + len(written)
	if rest := lx.line[end:]; strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "..") {
		end++ // "1." as NumPy prints it
	}
	value, _ := new(big.Rat).SetString(written)
	if !value.IsInt() {
		return lx.emit(decimal, 0, end)
	}
	mantissa, _, scientific := strings.Cut(written, "e")
	n := new(big.Int).Abs(value.Num())
	if !n.IsInt64() || scientific && n.Int64() >= roundedFrom && digits(mantissa) < len(n.String()) {
		return lx.emit(rounded, 0, end)
	}
	return lx.rational(value, end)
}
