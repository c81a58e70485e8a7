package printed

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A row is a line of the sample.
type row struct {
	text   string
	tokens []token
	head   string // its text up to the last number, with 0 for each
	tail   string // the last cell, if that follows the numbers
}

var numberPattern = regexp.MustCompile(`-?\d+([./]\d+)?`)

// findVocabulary tries the ways in which words show themselves to be values, the surest first.
func findVocabulary(text string) vocabulary {
	var rows []row
	for line := range strings.Lines(text) {
		if r := newRow(strings.TrimSpace(line)); len(r.tokens) > 0 {
			rows = append(rows, r)
		}
	}
	if words := standIns(rows); len(words) > 0 && len(words) <= mostWords {
		return vocabulary{words: words, standIn: true}
	}
	for _, find := range []func([]row) []string{rivalTails, knownWords, frequentWords, loneWord} {
		if words := find(rows); words != nil {
			return newVocabulary(words)
		}
	}
	return vocabulary{}
}

func newRow(text string) row {
	r, end := row{text: text, tokens: tokens(text)}, 0
	if all := numberPattern.FindAllStringIndex(text, -1); all != nil {
		end = all[len(all)-1][1]
	}
	r.head = headOf(text[:end])
	r.tail = strings.TrimLeft(strings.Trim(text[end:], separators), "]) ")
	for _, mark := range []string{",", ";", "\t", "|", "->", "=>", "=", ": "} {
		if at := strings.LastIndex(r.tail, mark); at >= 0 {
			r.tail = strings.Trim(r.tail[at+len(mark):], separators)
		}
	}
	if len(r.tail) > 2 || hasLetters(r.tail) { // but not the eyes of :(
		r.tail = strings.TrimPrefix(r.tail, ":")
	}
	return r
}

func headOf(text string) string {
	return strings.Join(strings.Fields(numberPattern.ReplaceAllString(text, "0")), "")
}

// A census counts texts.
type census map[string]int

// ranked returns the texts, the commonest first.
func (c census) ranked() []string {
	return slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b]-c[a], cmp.Compare(a, b)) })
}

func (c census) total() (sum int) {
	for _, count := range c {
		sum += count
	}
	return sum
}

// usualRows returns the rows with the commonest head.
func usualRows(rows []row) []row {
	heads := census{"": 0}
	for _, r := range rows {
		heads[r.head]++
	}
	usual := heads.ranked()[0]
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.head != usual })
}

// standIns returns the words that stand where the rows around them, or the places beside them, have a number.
func standIns(rows []row) []string {
	found, inner, numeric, last := census{}, census{}, census{}, 0
	for i, r := range rows {
		if r.tail == "" {
			numeric[r.head]++
			last = i
		}
	}
	for i, r := range rows {
		before, ends := strings.CutSuffix(strings.TrimRight(r.text, separators), r.tail)
		if ends && hasLetters(r.tail) && len(r.tokens) <= 2*maxIndexes && i < last {
			// A title may end in a word too, but it has no number, and no data above it.
			if head := headOf(before + "0"); numeric[head] > max(numeric[r.head], 2) && (r.head != "" || i > 0 && rows[i-1].head == head) {
				found[r.tail]++
			}
		}
		maps.Copy(inner, wordsAmongNumbers(r))
	}
	if len(inner) == 1 {
		maps.Copy(found, inner)
	}
	return slices.DeleteFunc(found.ranked(), func(w string) bool {
		return isFiller(w) || isRun(w) || spreadsheetError.MatchString(w) || verdict.MatchString(w) || len(strings.Fields(w)) > 2
	})
}

// wordsAmongNumbers counts the words of a row that is mostly bare numbers, but for those that lead or end it.
func wordsAmongNumbers(r row) census {
	words, numbers := census{}, 0
	for _, t := range r.tokens[:len(r.tokens)-1] {
		switch {
		case t.isNumber() && t.alone:
			numbers++
		case numbers == 0 || isFiller(t.text) || !hasLetters(t.text):
		case !t.alone || isName(t.rest) || len(t.text) == 1:
			return nil
		default:
			words[t.text]++
		}
	}
	// A word after every number is its name or its unit, unless it can only be an answer.
	if numbers < longRow || words.total()+1 >= numbers && words["impossible"] == 0 || len(words) > 1 && 2*words.total() >= numbers {
		return nil
	}
	return words
}

// rivalTails returns the two or three phrases in which rows that are otherwise alike end.
func rivalTails(rows []row) []string {
	rows, tails := usualRows(rows), census{}
	for _, r := range rows {
		tails[r.tail]++
	}
	if len(rows) < 3 || tails[""] > 1 {
		return nil
	}
	maps.DeleteFunc(tails, func(tail string, count int) bool { return count == 1 && rows[0].head == "" || tail == "" })
	words := withoutFillers(tails.ranked())
	if len(words) < 2 || len(words) > mostWords || slices.ContainsFunc(words, isRun) && !areNames(words) ||
		!slices.ContainsFunc(words, func(w string) bool { return meaningOf(w) == game.Unknown }) {
		return nil
	}
	// Where a known word is all that differs, as in "4 is a win", the rest is glue.
	if known := knownWords(rows); len(known) > 0 && !slices.ContainsFunc(words, func(w string) bool {
		return !slices.ContainsFunc(tokens(w), func(t token) bool { return slices.Contains(known, t.text) })
	}) {
		return nil
	}
	return words
}

// isRun tells several values from one phrase.
func isRun(phrase string) bool {
	parts := strings.Fields(phrase)
	return len(slices.Compact(slices.Sorted(slices.Values(parts)))) < len(parts) || isLetterRun(phrase) ||
		strings.Trim(phrase, coins+" /") == "" && len(phrase) > 1
}

// areNames reports whether some words, such as Kiki and Cici, have too many letters between them to be short runs of values.
func areNames(words []string) bool {
	const longest, mostKinds = 6, 2
	kinds := slices.Compact(slices.Sorted(strings.SplitSeq(strings.Join(words, ""), "")))
	return len(kinds) > mostKinds && !slices.ContainsFunc(words, func(w string) bool {
		return len(w) > longest || wordEnd(w) < len(w) || slices.ContainsFunc(alphabets, func(letters string) bool { return strings.Trim(w, letters) == "" })
	})
}

// count counts the words of the rows that split gives, where they outnumber the words that are rare: in a title, they
// do not.
func count(rows []row, split func(token) []string) census {
	all, found := census{}, census{}
	for _, r := range rows {
		for _, t := range r.tokens {
			all[t.text]++
		}
	}
	for _, r := range rows {
		words, rare := []string{}, 0
		for _, t := range r.tokens {
			if parts := split(t); parts != nil && !isName(t.rest) {
				words = append(words, parts...)
			} else if all[t.text] < 3 && hasLetters(t.text) {
				rare++
			}
		}
		if len(words) > rare {
			for _, w := range words {
				found[w]++
			}
		}
	}
	return found
}

// those makes a split for count, which takes the tokens that pass a test as they are.
func those(test func(token) bool) func(token) []string {
	return func(t token) []string {
		if test(t) {
			return []string{t.text}
		}
		return nil
	}
}

// knownWords returns the answers, the verdicts or the letters of an alphabet, whichever the rows are written in.
// Beside answers, a verdict is only their label.
func knownWords(rows []row) []string {
	said := count(rows, those(func(t token) bool { return isAnswer(t.text) && (t.alone || isLetter(t.text[0])) }))
	verdicts := count(rows, those(func(t token) bool { return verdict.MatchString(t.text) }))
	varies := func(c census) bool {
		words := c.ranked()
		return slices.ContainsFunc(words, func(w string) bool { return meaningOf(w) != meaningOf(words[0]) })
	}
	if varies(said) && 4*said.total() >= verdicts.total() {
		return said.ranked()
	}
	for _, alphabet := range slices.Concat(alphabets[:sureAlphabets], []string{coins}) {
		letters := count(rows, func(t token) []string { return spell(alphabet, t.text, t.rest) })
		if letters[alphabet[:1]] > 0 && letters[alphabet[1:2]] > 0 && letters.total() >= longRow &&
			(letters.total() > verdicts.total() || !varies(verdicts)) {
			return strings.Split(alphabet, "")
		}
	}
	if varies(verdicts) {
		return verdicts.ranked()
	}
	return nil
}

// loneWord returns the one verdict, answer or letter in which the rows of a list end. Elsewhere it would be a name.
func loneWord(rows []row) []string {
	last := census{}
	for _, r := range rows {
		if text := r.tokens[len(r.tokens)-1].text; r.head != "" {
			last[text]++
		}
	}
	for _, w := range last.ranked() {
		if last[w] >= min(3, len(rows)) && (meaningOf(w) != game.Unknown || w == "p" || w == "l") {
			return []string{w}
		}
	}
	return nil
}

// frequentWords returns the two or three words of a run or a matrix, and of rows that hold several entries.
func frequentWords(rows []row) []string {
	found := count(rows, func(t token) []string {
		if isLetterRun(t.text) {
			return strings.Split(t.text, "")
		}
		return those(func(t token) bool { return !t.isNumber() && t.alone })(t)
	})
	onceInRow, numbered, numbers := census{}, 0, 0
	for _, r := range rows {
		here := census{}
		for _, t := range r.tokens {
			here[t.text]++
		}
		for text, times := range here {
			if times == 1 && r.head != "" {
				onceInRow[text]++
			}
		}
		numbered, numbers = numbered+min(len(r.head), 1), numbers+strings.Count(r.head, "0")
	}
	maps.DeleteFunc(found, func(w string, times int) bool { return times < 3 || 10*onceInRow[w] > 9*max(numbered, 2) })
	for _, r := range rows {
		rare := slices.DeleteFunc(slices.Clone(r.tokens[1:]), func(t token) bool { return t.isNumber() || found[t.text] > 0 })
		if len(rare) == 1 && len(r.tokens) > longRow && rare[0].alone && len(found) > 0 && !isName(rare[0].rest) {
			found[rare[0].text]++
		}
	}
	words := withoutFillers(found.ranked())
	if len(words) < 2 || len(words) > mostWords || 4*found.total() < numbers || isFiller(words[0]) && isFiller(words[1]) && numbers > 0 {
		return nil
	}
	return words
}

// withoutFillers drops the marks such as X and "-", unless one is needed as a second word.
func withoutFillers(words []string) []string {
	if len(words) <= 2 {
		return words
	}
	return slices.DeleteFunc(words, isFiller)
}
