package game

import (
	"strconv"
	"strings"
)

// A Kind is one of the four forms that a position can take.
type Kind int8

// The kinds of position.
const (
	Numbers Kind = iota // a fixed count of named integers
	Piles               // a list of integers of any length
	Row                 // a row of coins
	Grid                // a rectangle of coins
)

// A Shape is the form of a game's positions, with the limits of what is asked. All limits are inclusive.
type Shape struct {
	Kind     Kind
	Names    []string // Numbers: a name for each
	Min, Max []int64  // Numbers: one for each name. Piles: one, for every pile. Boards: one, for every side
	Count    int      // Piles: the most piles
	Ordered  bool     // Piles: their order matters; otherwise they are kept sorted upward
}

// A Position is a question that a user can ask.
type Position struct {
	Items []int64 // the numbers, the piles, or the coins in reading order with 0 for H and 1 for T
	Cols  int     // the width of a board, which for a row is its length; 0 for numbers and piles
}

// At returns the position of the given numbers or piles.
func At(items ...int64) Position { return Position{Items: items} }

// Rows returns the height of a board.
func (p Position) Rows() int {
	if p.Cols == 0 {
		return 0
	}
	return len(p.Items) / p.Cols
}

// IsBoard reports whether positions are made of coins.
func (s Shape) IsBoard() bool { return s.Kind == Row || s.Kind == Grid }

// Range returns the limits of item i of a position of numbers or piles.
func (s Shape) Range(i int) (low, high int64) {
	if s.Kind != Numbers {
		i = 0
	}
	return s.Min[i], s.Max[i]
}

// Contains reports whether p lies within the limits.
func (s Shape) Contains(p Position) bool {
	switch s.Kind {
	case Row, Grid:
		return p.Rows() >= 1 && int64(max(p.Rows(), p.Cols)) <= s.Max[0] && (s.Kind == Grid || p.Rows() == 1)
	case Piles:
		if len(p.Items) < 1 || len(p.Items) > s.Count {
			return false
		}
	case Numbers:
		if len(p.Items) != len(s.Names) {
			return false
		}
	}
	for i, x := range p.Items {
		if low, high := s.Range(i); x < low || x > high {
			return false
		}
	}
	return true
}

// String writes p on one line: "3 5", or "THT/HHH".
func (p Position) String() string { return p.Format("HT") }

// Format is String with other letters for the coins 0 and 1.
func (p Position) Format(letters string) string {
	faces := []rune(letters)
	var text strings.Builder
	for i, x := range p.Items {
		if p.Cols == 0 {
			if i > 0 {
				text.WriteByte(' ')
			}
			text.WriteString(strconv.FormatInt(x, 10))
			continue
		}
		if i > 0 && i%p.Cols == 0 {
			text.WriteByte('/')
		}
		text.WriteRune(faces[x])
	}
	return text.String()
}

// Assign names the items of a position of numbers: "a = 3, b = 5".
func (s Shape) Assign(items []int64) string {
	pairs := make([]string, len(items))
	for i, x := range items {
		pairs[i] = s.Names[i] + " = " + strconv.FormatInt(x, 10)
	}
	return strings.Join(pairs, ", ")
}
