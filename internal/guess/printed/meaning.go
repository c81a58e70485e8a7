package printed

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
)

// settleMeaning applies the label and Swap, and says what the values are taken to mean.
func (b *builder) settleMeaning() error {
	t := &b.table
	switch {
	case t.Outcomes:
		b.settleOutcomes()
	case slices.Min(t.Values) == 0 && slices.Max(t.Values) == 1:
		b.settleBits()
	case b.opts.Swap:
		return fmt.Errorf("--swap needs wins and losses, or 0 and 1; this table holds numbers from %d to %d",
			slices.Min(t.Values), slices.Max(t.Values))
	}
	return nil
}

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
	yesLoses := !t.Listed && b.label.outcome == game.Lose && b.answersYesOrNo()
	if yesLoses != b.opts.Swap {
		for i, v := range t.Values {
			t.Values[i] = int64(opposite(game.Value(v)))
		}
	}
	yes, no := b.verdictWords()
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

// answersYesOrNo reports whether the values only answer a question, which their label asks. The label itself may
// be two verdicts on every line, as "second_wins" is.
func (s *sheet) answersYesOrNo() bool {
	if s.letters != "" {
		return s.letters == "ynd" || s.letters == "tfd"
	}
	return 4*s.spellings.answers().total() >= max(1, s.spellings.total())
}

// verdictWords returns the file's own words for what is usually a win and a loss.
func (s *sheet) verdictWords() (win, lose string) {
	if s.letters != "" {
		return strings.ToUpper(string(s.letters[:1])), strings.ToUpper(string(s.letters[1:2]))
	}
	words := s.spellings
	if s.answersYesOrNo() {
		words = words.answers()
	}
	return words.of(game.Win), words.of(game.Lose)
}
