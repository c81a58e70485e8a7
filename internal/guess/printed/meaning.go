package printed

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// settleMeaning fills in the values, applies the label and Swap, and says what they are taken to mean.
func (b *builder) settleMeaning() error {
	t := &b.table
	t.Outcomes = t.Listed || b.values[0].kind == word && b.words.meanings != nil
	t.Values = make([]int64, len(b.values))
	for i, v := range b.values {
		t.Values[i] = b.code(v)
	}
	if slices.ContainsFunc(b.values, func(v entered) bool { return v.kind == exact }) {
		b.settleExact()
	}
	switch {
	case t.Outcomes:
		b.settleOutcomes()
	case t.Words == nil && t.Exact == nil && slices.Min(t.Values) == 0 && slices.Max(t.Values) == 1:
		b.settleBits()
	case b.opts.Swap:
		return errors.New("--swap needs wins and losses, or 0 and 1; this table holds other values")
	case t.Words != nil:
		var codes []string
		for _, code := range slices.Sorted(maps.Keys(t.Words)) {
			codes = append(codes, fmt.Sprint(t.Words[code], " = ", code))
		}
		b.note(story.Say("These words are values, and are answered as themselves: %s.",
			strings.Join(slices.Sorted(maps.Values(t.Words)), ", ")))
		b.note(story.Say("In a law, %s.", strings.Join(codes, ", ")))
	}
	return nil
}

// code returns what stands for a value in Table.Values. A word among numbers gets a negative that they leave free.
func (b *builder) code(v entered) int64 {
	t := &b.table
	switch {
	case v.kind == exact:
		return 0
	case v.kind == number || v.kind == listed:
		return v.value
	case t.Outcomes:
		return int64(b.words.meanings[v.value])
	}
	if t.Words == nil {
		t.Words = map[int64]string{}
		for _, other := range b.values {
			if other.kind == number {
				b.least = min(b.least, other.value)
			}
		}
	}
	code := v.value
	if v.kind == standIn {
		code = b.least - 1 - v.value
	}
	if t.Words[code] == "" {
		t.Words[code] = b.spelling(int(v.value))
	}
	return code
}

func (b *builder) settleExact() {
	t := &b.table
	for i, v := range b.values {
		if v.kind == exact {
			t.Exact = append(t.Exact, b.exact[v.value])
		} else {
			t.Exact = append(t.Exact, big.NewRat(t.Values[i], 1))
		}
	}
}

// meaning returns what a field says for the player to move, or Unknown.
func (s *sheet) meaning(f field) game.Value {
	if f.kind != word || s.words.meanings == nil {
		return game.Unknown
	}
	return s.words.meanings[f.value]
}

// decides reports whether a field says that somebody wins.
func (s *sheet) decides(f field) bool { return s.meaning(f) == game.Win || s.meaning(f) == game.Lose }

// settleBits leaves 0 and 1 as numbers, which are right whatever they mean, unless Swap asks for outcomes.
func (b *builder) settleBits() {
	switch t := &b.table; {
	case b.opts.Swap:
		t.Outcomes = true
		for i, digit := range t.Values {
			t.Values[i] = int64([]game.Value{game.Win, game.Lose}[digit])
		}
		b.note(story.Say("1 means that the player to move loses, and 0 a win, as --swap says."))
	case b.label.outcome == game.Lose:
		b.note(story.Say(
			"The values stay numbers. As %s says, 1 is a loss for the player to move; with --swap the answers are win and lose.",
			strconv.Quote(b.label.text)))
	default:
		b.note(story.Say("The values stay numbers. In a game, 0 is taken to lose and 1 to win; --swap reverses that."))
	}
}

func (b *builder) settleOutcomes() {
	t := &b.table
	yesLoses := !t.Listed && b.label.outcome == game.Lose && b.words.asks
	if yesLoses != b.opts.Swap {
		for i, v := range t.Values {
			t.Values[i] = int64(opposite(game.Value(v)))
		}
	}
	yes, no := b.wordFor(game.Win), b.wordFor(game.Lose)
	switch name := strconv.Quote(b.label.text); {
	case yesLoses && b.opts.Swap:
		b.note(story.Say("%s is a win for the player to move, and %s a loss: --swap reverses what %s says.", yes, no, name))
	case yesLoses:
		b.note(story.Say("As %s says, %s is a loss for the player to move, and %s a win; --swap reverses that.",
			name, yes, no))
	case b.opts.Swap:
		b.note(story.Say("Wins and losses are swapped, as --swap says."))
	case !t.Listed:
		b.note(story.Say("%s is a win for the player to move, and %s a loss; --swap reverses that.", yes, no))
	}
}

// wordFor returns the file's own word for what is usually that outcome.
func (s *sheet) wordFor(v game.Value) string {
	if place := slices.Index(s.words.meanings, v); place >= 0 {
		return strconv.Quote(s.spelling(place))
	}
	return strconv.Quote(v.String())
}
