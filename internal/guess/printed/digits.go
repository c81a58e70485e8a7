package printed

import (
	"regexp"
	"slices"
	"strings"
)

// digitWord is the shortest run of digits that is taken for a row of values.
const digitWord = 8

// hasDigitWords reports whether a file prints its values as single digits with nothing between, as in 0110100110.
// Then its long runs of digits are of one length, but for the last, and could hardly be numbers.
func hasDigitWords(text string) bool {
	const longestNumber = 19
	var runs []string
	notDigit := func(r rune) bool { return r < '0' || r > '9' }
	for run := range strings.FieldsFuncSeq(text, notDigit) {
		if len(run) >= digitWord {
			runs = append(runs, run)
		}
	}
	unlikeFirst := func(run string) bool { return len(run) != len(runs[0]) }
	if len(runs) == 0 || slices.ContainsFunc(runs[:len(runs)-1], unlikeFirst) {
		return false
	}
	all := strings.Join(runs, "")
	binary := strings.Trim(all, "01") == "" && strings.Count(all, "1") > len(runs)
	return len(all) > longestNumber && len(runs[len(runs)-1]) <= len(runs[0]) &&
		(binary || len(runs[0]) > longestNumber && !strings.ContainsAny(all, "89"))
}

// isDigitRun reports whether each digit of line[from:to] is a value.
func (lx *lexer) isDigitRun(from, to int) bool {
	alone := to-from == len(lx.line)
	switch {
	case !isDigit(lx.line[from]):
		return false
	case lx.digitRows > 0:
		return alone || to-from >= lx.digitRows && strings.Trim(lx.line[to:], `"',])}`) == ""
	}
	return lx.digitWords && (alone || to-from >= digitWord)
}

// A digitBlock is lines of unspaced digits that may each be a row of values, or one number.
type digitBlock struct {
	rows     []string
	labelled bool // an index leads each row
}

// digitLine matches a run of digits with at most an index before it.
var digitLine = regexp.MustCompile(`^[\s"'\[({]*([^\d\s]*\s*\d+[\s:=|,;\])]+)?["']?(\d+)["',\])}]*$`)

// findDigitBlock returns the block that most of the lines of digits make, or nil. Its rows are of one length, or grow
// or shrink as those of a triangle do.
func findDigitBlock(text string) *digitBlock {
	const fewest = 3 // rows, and digits in the widest
	var longest, block digitBlock
	count := 0
	for line := range strings.Lines(sample(text)) {
		match := digitLine.FindStringSubmatch(strip(line))
		if match == nil {
			continue
		}
		count++
		if labelled := match[1] != ""; labelled != block.labelled || !block.goesOnWith(match[2]) {
			block = digitBlock{labelled: labelled}
		}
		if block.rows = append(block.rows, match[2]); len(block.rows) > len(longest.rows) {
			longest = block
		}
	}
	if len(longest.rows) < max(fewest, count-fewest) {
		return nil
	}
	if _, widest := longest.widths(); widest < fewest {
		return nil
	}
	return &longest
}

func (d *digitBlock) goesOnWith(row string) bool {
	if len(d.rows) == 0 {
		return true
	}
	growth := len(row) - len(d.rows[len(d.rows)-1])
	if len(d.rows) == 1 {
		return max(growth, -growth) <= 1
	}
	return growth == len(d.rows[1])-len(d.rows[0])
}

func (d *digitBlock) widths() (narrowest, widest int) {
	first, last := len(d.rows[0]), len(d.rows[len(d.rows)-1])
	return min(first, last), max(first, last)
}

// addOffers adds the readings of the digits to those of the numbers, as far as each is plausible.
func (d *digitBlock) addOffers(numbers []offer, text, cleaned string, opts Options) []offer {
	narrowest, widest := d.widths()
	zeroLed := slices.ContainsFunc(d.rows, func(row string) bool { return len(row) > 1 && row[0] == '0' })
	rising := narrowest < widest && !zeroLed || slices.IsSorted(d.rows) && d.rows[0] != d.rows[len(d.rows)-1]
	plausible := zeroLed || !rising && (!d.labelled || widest >= digitWord)
	if !plausible && opts.Layout == "" {
		return numbers
	}
	s, err := lex(text, cleaned, narrowest)
	if err != nil {
		return numbers // as digits there are too many
	}
	digits := slices.DeleteFunc(s.offers(opts), func(o offer) bool {
		return !slices.Contains([]Layout{Row, Matrix, Headed, Upper}, o.layout)
	})
	for i := range digits {
		if o := &digits[i]; o.layout == Row {
			o.layout, o.plausible = Digits, o.plausible && !d.labelled && (zeroLed || widest >= digitWord)
		}
	}
	if !zeroLed || len(digits) == 0 {
		return append(numbers, digits...)
	}
	// Zeros may also pad numbers to one width, but such numbers rise, or use all ten digits.
	padded := narrowest == widest && (rising || strings.Contains(strings.Join(d.rows, ""), "9"))
	for i := range numbers {
		numbers[i].plausible = numbers[i].plausible && padded
	}
	return append(digits, numbers...)
}
