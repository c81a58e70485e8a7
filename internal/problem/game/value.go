package game

import "strconv"

// A Value is a Grundy number if it is not negative, and otherwise one of the constants below.
type Value int64

// The values that are not Grundy numbers.
const (
	Unknown Value = -1 - iota // not worked out

	// Win, Lose and Draw are bare outcomes: under misère play, among cycles, or where no more was wanted.
	Win
	Lose
	Draw

	// SuddenWin and SuddenLose end the whole game, even from inside one part of a split.
	SuddenWin
	SuddenLose
)

// IsGrundy reports whether v is a Grundy number.
func (v Value) IsGrundy() bool { return v >= 0 }

// Outcome reduces v to Win, Lose, Draw or Unknown, for the player to move.
func (v Value) Outcome() Value {
	switch {
	case v == 0 || v == SuddenLose:
		return Lose
	case v > 0 || v == SuddenWin:
		return Win
	}
	return v
}

// Plus returns the value of two independent parts played together under normal play.
// Bare outcomes do not add, so they give Unknown.
func (v Value) Plus(w Value) Value {
	switch {
	case v >= 0 && w >= 0:
		return v ^ w
	case v == SuddenLose || w == SuddenLose:
		return SuddenLose
	case v == SuddenWin && (w >= 0 || w == SuddenWin), w == SuddenWin && v >= 0:
		return SuddenWin
	}
	return Unknown
}

// String returns the Grundy number, or else the outcome as a word.
func (v Value) String() string {
	if v.IsGrundy() {
		return strconv.FormatInt(int64(v), 10)
	}
	switch v.Outcome() {
	case Win:
		return "win"
	case Lose:
		return "lose"
	case Draw:
		return "draw"
	}
	return "unknown"
}
