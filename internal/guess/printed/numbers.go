package printed

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// thinSpace may stand between the thousands of a number, or between numbers copied from a web page.
const thinSpace = '\u00a0'

// roundedFrom is the least number that programs round when they print it with an exponent, as in 1.23457e+06.
const roundedFrom = 1_000_000

var (
	decimal     = regexp.MustCompile(`^-?\d+(\.\d+)?(e[+-]?\d{1,3})?`)
	ungroup     = strings.NewReplacer(",", "", string(thinSpace), "")
	inThousands = regexp.MustCompile(`^-?\d{1,3}((,\d{3})+"|(\x{a0}\d{3})+\b)`)
)

// countFields estimates the fields of a text, so that their memory is taken only once.
func countFields(text string) (count int) {
	for line := range strings.Lines(text) {
		for i := range len(line) {
			if isDigit(line[i]) && (i+1 == len(line) || !isDigit(line[i+1])) {
				count++
			}
		}
		if last := strings.TrimRight(line[max(0, len(line)-3):], " \n"); last != "" && last[len(last)-1] >= 'a' {
			count++ // a verdict
		}
	}
	return count
}

// isGroup reports whether text begins with just three digits.
func isGroup(text string) bool {
	head := text[:min(len(text), 4)]
	return len(head)-len(strings.TrimLeft(head, "0123456789")) == 3
}

// isSign tells the minus of "n=-1" from the dashes of "0-9" and "3--1".
func (lx *lexer) isSign(at int) bool {
	return at+1 < len(lx.line) && isDigit(lx.line[at+1]) &&
		(at == 0 || strings.IndexByte(separators+"([{=:>", lx.line[at-1]) >= 0)
}

// number takes the number at that place, and returns its end.
func (lx *lexer) number(at int) int {
	text, end := lx.line, at+1
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	written := text[at:end]
	if lx.isDigitRun(at, end) {
		for ; at < end && len(lx.fields) <= maxFields; at++ {
			lx.emit(number, int64(text[at]-'0'), at+1)
		}
		return end
	}
	if end < len(text) {
		switch next := text[end]; {
		case next == '.' || next == 'e':
			return lx.decimal(at)
		case lx.mayGroup(at, next):
			if grouped := strings.TrimSuffix(inThousands.FindString(text[at:]), `"`); grouped != "" {
				written, end = ungroup.Replace(grouped), at+len(grouped)
			} else if next == ',' {
				lx.quotesLines = true
			}
		}
	}
	value, err := strconv.ParseInt(written, 10, 64)
	if err != nil {
		return lx.emit(inexact, 0, end)
	}
	if strings.HasPrefix(text[end:], "ll") || strings.HasPrefix(text[end:], "l,") {
		end += len(text[end:]) - len(strings.TrimLeft(text[end:], "l")) // a long in C or Java
	}
	return lx.emit(number, value, end)
}

// mayGroup reports whether next, which follows the digits at that place, may only mark their thousands.
// It may in a cell of a spreadsheet, if it cannot also end that cell.
func (lx *lexer) mayGroup(at int, next byte) bool {
	if next == ',' {
		return at > 0 && lx.line[at-1] == '"' && !lx.quotesLines
	}
	const longestCell = 40
	return next == string(thinSpace)[0] &&
		(lx.cell > 0 || strings.ContainsAny(lx.line[at:min(at+longestCell, len(lx.line))], ";\t"))
}

// decimal takes a number such as 12.0 or 1.5e+01.
func (lx *lexer) decimal(at int) int {
	const longest = 400 // a longer number is cut short, and is past 64 bits all the same
	written := decimal.FindString(lx.line[at:min(at+longest, len(lx.line))])
	end := at + len(written)
	if rest := lx.line[end:]; strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "..") {
		end++ // "1." as NumPy prints it
	}
	value, _ := new(big.Rat).SetString(written)
	if !value.IsInt() {
		return lx.emit(fraction, 0, end)
	}
	mantissa, _, scientific := strings.Cut(written, "e")
	shown := len(strings.Trim(strings.Replace(mantissa, ".", "", 1), "-"))
	n := value.Num()
	rounded := scientific && n.CmpAbs(big.NewInt(roundedFrom)) >= 0 && shown < len(new(big.Int).Abs(n).String())
	if rounded || !n.IsInt64() {
		return lx.emit(inexact, 0, end)
	}
	return lx.emit(number, n.Int64(), end)
}

// spreadsheetError returns the length of the error, such as #DIV/0!, with which text begins, or 0.
func spreadsheetError(text string) int {
	if text[0] != '#' {
		return 0
	}
	for _, name := range []string{"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"} {
		if strings.HasPrefix(text, name) {
			return len(name)
		}
	}
	return 0
}
