package printed

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dabiao/dabiao/internal/problem/game"
)

const (
	delimiters = ",;\t|&" // they end the cells of a line
	separators = delimiters + " \"'"
)

// A verdict names a player, or a result, or both: 后手必败 is a win for the player to move.
const (
	firstWords, secondWords = `first|alice|先手`, `second|bob|后手|後手`
	winWords                = `winning|wins?|won|必胜|必勝|获胜|必赢|胜|勝|赢`
	loseWords               = `losing|loses?|lost|loss|必败|必敗|必输|必负|失败|败|敗|输|负`
	drawWords               = `drawn?|tie|平局|和局`
	resultWords             = `(?:(` + winWords + `)|(` + loseWords + `))态?`
	verdictWords            = `(?:(` + firstWords + `)|(` + secondWords + `))(?: ?player)?(?: ?` + resultWords + `)?|` +
		resultWords + `|(` + drawWords + `)`
)

var (
	verdict          = regexp.MustCompile(`^(?:` + verdictWords + `)[.!]?$`)
	delimiter        = regexp.MustCompile("[" + delimiters + "]")
	spreadsheetError = regexp.MustCompile(`^(#?n/a|#div/0!|#value!|#ref!|#num!|#name\?|#null!)`)

	// tokenPattern matches a number, a verdict, another word, or a sign that may stand for one.
	tokenPattern = longest(`\d+(?:[./]\d+)?(?:e[+-]?\d+|ll)?|#?n/a|输出|输入|胜负|` + verdictWords + `|[a-z]+!?|\p{Han}|` +
		`[^\s\pL\d` + separators + `()\[\]{}:=]+`)

	answers = map[string]game.Value{
		"yes": game.Win, "true": game.Win, "是": game.Win, "no": game.Lose, "false": game.Lose, "否": game.Lose,
	}
	fillers = strings.Fields(`x nan na n/a #n/a inf infinity none null - . * ? _ / \`)
)

func longest(pattern string) *regexp.Regexp {
	re := regexp.MustCompile(pattern)
	re.Longest()
	return re
}

// meaningOf returns what a verdict or an answer says for the player to move, or Unknown.
func meaningOf(phrase string) game.Value {
	parts := verdict.FindStringSubmatch(phrase)
	switch {
	case parts == nil:
		if answer, ok := answers[strings.TrimSuffix(phrase, "!")]; ok {
			return answer
		}
		return game.Unknown
	case parts[7] != "":
		return game.Draw
	case (parts[2] != "") != (parts[4]+parts[6] != ""): // it names the second player, or a loss
		return game.Lose
	}
	return game.Win
}

// A token is a number or a word of a line, with what follows it there.
type token struct {
	text, rest string
	alone      bool // only separators touch it
}

func (t token) isNumber() bool { return isDigit(t.text[0]) }

func tokens(text string) (all []token) {
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		t := token{text[at[0]:at[1]], text[at[1]:], standsAlone(text, at[0], at[1])}
		if t.isNumber() || t.alone && !strings.Contains(t.text, "..") && t.text != ">" || hasLetters(t.text) {
			all = append(all, t)
		}
	}
	return all
}

// isName reports whether rest makes the word before it a name, as in "n = 5", "lose[4]" and "dp_lose".
func isName(rest string) bool {
	return rest != "" && strings.IndexByte("[(_", rest[0]) >= 0 || strings.HasPrefix(strings.TrimLeft(rest, " "), "=")
}

func isAnswer(text string) bool { return answers[strings.TrimSuffix(text, "!")] != 0 }
func isFiller(text string) bool { return slices.Contains(fillers, text) }

// isLetterRun reports whether text has too few kinds of letters to be a word, so that each of them may be a value.
func isLetterRun(text string) bool {
	kinds := len(slices.Compact(slices.Sorted(strings.SplitSeq(text, ""))))
	return isLetter(text[0]) && (len(text) >= 4 && kinds <= 2 || len(text) >= 7 && kinds <= 3)
}

// standsAlone reports whether only separators touch line[from:to].
func standsAlone(line string, from, to int) bool {
	return (from == 0 || strings.IndexByte(separators+"[{(=:", line[from-1]) >= 0) &&
		(to == len(line) || strings.IndexByte(separators+"]})", line[to]) >= 0)
}

// wordEnd returns the length of the word with which text begins. Its digits belong to it, as in int64, but not in
// "a1 = 5".
func wordEnd(text string) int {
	end := 0
	for end < len(text) && isLetter(text[end]) {
		end++
	}
	digits := end
	for end > 0 && digits < len(text) && isDigit(text[digits]) {
		digits++
	}
	if next := strings.TrimLeft(text[digits:], " "); next != "" && (next[0] == '=' || next[0] == ':') {
		return end
	}
	return digits
}

func digits(text string) (count int) {
	for i := range len(text) {
		if isDigit(text[i]) {
			count++
		}
	}
	return count
}

func hasLetters(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
func isDigit(c byte) bool         { return c >= '0' && c <= '9' }
func isLetter(c byte) bool        { return c >= 'a' && c <= 'z' }
