package printed

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A term is a word that says who wins. A subject names a player, and means that this player wins unless a verb
// follows: "后手必败" is a win for the player to move.
type term struct {
	value   game.Value
	subject bool
}

var terms = func() map[string]term {
	terms := map[string]term{}
	for meaning, words := range map[term]string{
		{game.Win, false}:  "win wins won winning yes true 必胜 必勝 获胜 必赢 胜 勝 赢",
		{game.Lose, false}: "lose loses lost losing loss no false 必败 必敗 必输 必负 失败 败 敗 输 负",
		{game.Draw, false}: "draw drawn tie 平局 和局",
		{game.Win, true}:   "first alice 先手",
		{game.Lose, true}:  "second bob 后手 後手",
	} {
		for word := range strings.FieldsSeq(words) {
			terms[word] = meaning
		}
	}
	return terms
}()

var hanAnswers = map[rune]game.Value{'是': game.Win, '否': game.Lose}

var holes = []string{"x", "nan", "na", "inf", "infinity", "none", "null"}

// letters are the single letters that are values in one file: those for win, lose and draw, or the two coins.
// They are chosen for the whole file, since N wins beside P, loses beside Y, and is a name elsewhere.
type letters string

const coinLetters letters = "th"

const (
	sampleBytes = 1 << 18 // enough of a file to show its letters
	minLetters  = 5       // a title may hold fewer by chance
)

func chooseLetters(text string) letters {
	text = text[:min(len(text), sampleBytes)]
	best, most := letters(""), minLetters-1
	for _, candidate := range []struct {
		letters
		telling string // a letter that must occur, as the others are common names
	}{{"npd", "p"}, {"ynd", "y"}, {"wld", "l"}, {"tfd", "f"}, {coinLetters, "h"}} {
		count, verdicts, told := 0, 0, false
		for at := 0; at < len(text); {
			end := wordEnd(text, at)
			if word := text[at:end]; candidate.spell(word, text[end:]) {
				count, told = count+len(word), told || strings.Contains(word, candidate.telling)
			} else if _, ok := terms[word]; ok && !opensValue(text[end:]) {
				verdicts++
			}
			at = max(end, at+1)
		}
		if told && count > max(most, 2*verdicts) {
			best, most = candidate.letters, count
		}
	}
	return best
}

// opensValue reports whether rest makes the word before it the name of a value, as in "lose[4]=T".
func opensValue(rest string) bool { return rest != "" && strings.IndexByte("=[(:?", rest[0]) >= 0 }

// spell reports whether word, with rest after it, is made of these letters as values. In "n=5" it is a name.
func (l letters) spell(word, rest string) bool {
	if word == "" || strings.Trim(word, string(l)) != "" {
		return false
	}
	if len(word) > 1 && strings.HasPrefix(rest, "_") {
		return false // as in "dp_lose"
	}
	next := strings.TrimLeft(rest, " ")
	return l == coinLetters || len(word) > 2 || next == "" ||
		next[0] != '=' && strings.IndexByte(`([:\/`, rest[0]) < 0 && !isDigit(rest[0])
}

// wordEnd returns the end of the word at that place. Its digits belong to it, as in int64, but not in "a1 = 5".
func wordEnd(text string, at int) int {
	end := at
	for end < len(text) && isLetter(text[end]) {
		end++
	}
	digits := end
	for end > at && digits < len(text) && isDigit(text[digits]) {
		digits++
	}
	if next := strings.TrimLeft(text[digits:], " "); digits == end || next != "" && (next[0] == '=' || next[0] == ':') {
		return end
	}
	return digits
}

// word takes the word at that place, and returns its end.
func (lx *lexer) word(at int) int {
	end := wordEnd(lx.line, at)
	word, rest := lx.line[at:end], lx.line[end:]
	if strings.HasPrefix(lx.line[at:], "n/a") {
		return lx.emit(hole, wordHole, at+len("n/a"))
	}
	if lx.letters != "" && lx.letters.spell(word, rest) {
		for i := at; i < end && len(lx.fields) <= maxFields; i++ {
			lx.letter(i)
		}
		return end
	}
	// A verdict may also be a name, as in "win[3]=1" and "win = true".
	next := strings.TrimLeft(rest, " ")
	if term, ok := terms[word]; ok && (next == "" || next[0] != '=' && rest[0] != '[' && rest[0] != '(') {
		return lx.term(word, term, end)
	}
	if slices.Contains(holes, word) && lx.standsAlone(at, end) && !strings.HasPrefix(next, "=") {
		return lx.emit(hole, wordHole, end)
	}
	if word == "player" && lx.subject != "" {
		lx.gap = 0
	} else {
		lx.pending = append(lx.pending, word...)
	}
	return end
}

func (lx *lexer) letter(at int) {
	which := strings.IndexByte(string(lx.letters), lx.line[at])
	if lx.letters == coinLetters {
		lx.emit(coin, int64(1-which), at+1)
	} else {
		lx.emit(verdict, int64([]game.Value{game.Win, game.Lose, game.Draw}[which]), at+1)
	}
}

// term takes a word that says who wins, and returns its end.
func (lx *lexer) term(word string, t term, end int) int {
	subject := lx.subject
	if subject == "" || t.subject || t.value == game.Draw || len(lx.pending) > 0 || lx.gap != 0 && lx.gap != ' ' {
		lx.emit(verdict, int64(t.value), end)
		lx.countSpelling(spelling{t.value, "", word}, 1)
		if t.subject {
			lx.subject = word
		}
		return end
	}
	last := &lx.fields[len(lx.fields)-1]
	lx.countSpelling(spelling{game.Value(last.value), "", subject}, -1)
	if t.value == game.Lose {
		last.value = int64(opposite(game.Value(last.value)))
	}
	lx.countSpelling(spelling{game.Value(last.value), subject, word}, 1)
	lx.gap, lx.subject = 0, ""
	return end
}

// A spelling is the way that a file writes a verdict, and spellings count how often it uses each.
type (
	spelling struct {
		value         game.Value
		subject, word string
	}
	spellings map[spelling]int
)

func (lx *lexer) countSpelling(s spelling, times int) {
	if len(lx.fields) < sampleBytes {
		lx.spellings[s] += times
	}
}

// answers returns those spellings that say yes or no.
func (all spellings) answers() spellings {
	answers := maps.Clone(all)
	maps.DeleteFunc(answers, func(s spelling, _ int) bool { return !endsInAnswer.MatchString(s.word) })
	return answers
}

func (all spellings) total() (sum int) {
	for _, count := range all {
		sum += count
	}
	return sum
}

// of returns the commonest spelling of v.
func (all spellings) of(v game.Value) string {
	best, most := v.String(), 0
	for s, count := range all {
		text := s.subject + s.word
		if s.subject != "" && isLetter(s.word[0]) {
			text = s.subject + " " + s.word
		}
		if s.value == v && (count > most || count == most && count > 0 && text < best) {
			best, most = text, count
		}
	}
	return strconv.Quote(best)
}

// wideRune takes the Chinese term or the other character at that place, and returns its end.
func (lx *lexer) wideRune(at int) int {
	const han = len("胜")
	rest := lx.line[at:]
	for _, length := range []int{2 * han, han} {
		if term, ok := terms[rest[:min(length, len(rest))]]; ok && !strings.HasPrefix(rest, "输出") &&
			!strings.HasPrefix(rest, "输入") && !strings.HasPrefix(rest, "胜负") {
			length = min(length, len(rest))
			return lx.term(rest[:length], term, at+len(rest)-len(strings.TrimPrefix(rest[length:], "态")))
		}
	}
	r, length := utf8.DecodeRuneInString(rest)
	// These two are common in sentences, so they are values only where they end a cell.
	if answer, ok := hanAnswers[r]; ok && lx.standsAlone(at, at+length) && !strings.HasPrefix(rest[length:], " ") {
		return lx.term(rest[:length], term{value: answer}, at+length)
	}
	switch {
	case r == thinSpace:
		lx.space()
		return at + length
	case strings.HasPrefix(rest, "胜负"):
		length = 2 * han
	}
	lx.pending = append(lx.pending, rest[:length]...)
	return at + length
}

func opposite(v game.Value) game.Value {
	switch v {
	case game.Win:
		return game.Lose
	case game.Lose:
		return game.Win
	}
	return v
}
