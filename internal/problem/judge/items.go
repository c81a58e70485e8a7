package judge

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// words splits a text at white space, and counts its lines.
type words struct {
	rest           string
	line, nextLine int // of the word last taken, and of the one to come
}

func newWords(text string) *words {
	w := &words{rest: text, line: 1, nextLine: 1}
	w.skipSpace()
	return w
}

func (w *words) more() bool { return w.rest != "" }

func (w *words) next() string {
	end := strings.IndexFunc(w.rest, unicode.IsSpace)
	if end < 0 {
		end = len(w.rest)
	}
	word := w.rest[:end]
	w.rest, w.line = w.rest[end:], w.nextLine
	w.skipSpace()
	return word
}

func (w *words) skipSpace() {
	rest := strings.TrimLeftFunc(w.rest, unicode.IsSpace)
	w.nextLine += strings.Count(w.rest[:len(w.rest)-len(rest)], "\n")
	w.rest = rest
}

// power matches 1e18, 10^18 and 1e9+7.
var power = regexp.MustCompile(`^(-?)(\d{1,19})(e|E|\^)(\d{1,2})([+-]\d{1,19})?$`)

// ParseInt reads an integer, which may also be written as 1e18, 10^18 or 1e9+7. Its errors are strconv's.
func ParseInt(word string) (int64, error) {
	n, err := strconv.ParseInt(word, 10, 64)
	if err == nil {
		return n, nil
	}
	parts := power.FindStringSubmatch(word)
	if parts == nil {
		return 0, err
	}
	number := func(digits string) *big.Int {
		if n, ok := new(big.Int).SetString(digits, 10); ok {
			return n
		}
		return new(big.Int)
	}
	value := number(parts[2])
	if parts[3] == "^" {
		value.Exp(value, number(parts[4]), nil)
	} else {
		value.Mul(value, new(big.Int).Exp(big.NewInt(10), number(parts[4]), nil))
	}
	if parts[1] == "-" {
		value.Neg(value)
	}
	return strconv.ParseInt(value.Add(value, number(parts[5])).String(), 10, 64)
}

// integerWithin reads an integer from low to high. Its error reads on from the name of that integer.
func integerWithin(word string, low, high int64) (int64, error) {
	n, err := ParseInt(word)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("should be an integer, not %s", quote(word))
	}
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("is %s, outside the limits of %d to %d", shorten(word), low, high)
	}
	return n, nil
}

func itemName(shape game.Shape, i int) string {
	if shape.Kind == game.Numbers {
		return shape.Names[i]
	}
	return fmt.Sprintf("pile %d", i+1)
}

// faces are the pairs of letters that stand for the coins 0 and 1, the judge's own first.
type faces [][]rune

func newFaces(letters string) faces {
	var f faces
	if utf8.RuneCountInString(letters) == 2 {
		f = faces{[]rune(letters)}
	}
	for _, pair := range []string{strings.ToUpper(letters), strings.ToLower(letters), "HT", "ht", "01"} {
		// A pair that shares a letter with an earlier one could give that letter the other meaning.
		clash := false
		for _, earlier := range f {
			clash = clash || strings.ContainsAny(pair, string(earlier))
		}
		if runes := []rune(pair); !clash && len(runes) == 2 && runes[0] != runes[1] {
			f = append(f, runes)
		}
	}
	return f
}

// Faces returns every letter that is read as the coin 0 and as the coin 1, given a judge's own two letters.
func Faces(letters string) (heads, tails string) {
	for _, pair := range newFaces(letters) {
		heads, tails = heads+string(pair[0]), tails+string(pair[1])
	}
	return heads, tails
}

func (f faces) appendCoins(coins []int64, word string) ([]int64, error) {
	for _, letter := range word {
		coin, ok := f.coin(letter)
		if !ok {
			return nil, fmt.Errorf("%q in %s is not a coin: write %c or %c", letter, quote(word), f[0][0], f[0][1])
		}
		coins = append(coins, coin)
	}
	return coins, nil
}

func (f faces) coin(letter rune) (int64, bool) {
	for _, pair := range f {
		switch letter {
		case pair[0]:
			return 0, true
		case pair[1]:
			return 1, true
		}
	}
	return 0, false
}

// quotedLength is the most of a word that a message repeats.
const quotedLength = 40

func shorten(word string) string {
	if utf8.RuneCountInString(word) > quotedLength {
		return fmt.Sprintf("%.*s…", quotedLength, word)
	}
	return word
}

func quote(word string) string { return strconv.Quote(shorten(word)) }

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
