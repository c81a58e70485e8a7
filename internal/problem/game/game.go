// Package game is the vocabulary that every other package shares.
//
// A Position is what a user asks about, and its Shape gives the limits (shape.go).
// A State is what play passes through, and a Game gives the moves between states (game.go).
// A Value says who wins (value.go). Optional interfaces let a game show structure that a kernel can use.
package game

import "context"

// A State is a point of play, encoded by its Game so that equal states have equal items.
// Where the game has no start function, a state of numbers or piles that fits 64 bits is the Items of its position.
type State []int64

// A Game is a set of rules. It serves one goroutine at a time; Fork makes one for another.
type Game interface {
	// Spec describes the game. The caller must not change it.
	Spec() *Spec

	// Valid reports whether p may be asked about, limits aside.
	Valid(p Position) (bool, error)

	// Start returns the independent parts in which play from p begins: one, unless the game starts with a split.
	Start(p Position) ([]State, error)

	// Position returns the position that s stands for, even one outside the limits.
	// It fails where the game has a start function, or s does not fit a Position. The result may share memory with s.
	Position(s State) (Position, bool)

	// Moves calls visit with the independent parts that each move from s leaves, until visit returns false.
	// The parts are valid only during that call, and visit must not call this Game's Moves.
	// Where the rules end the game at s, Moves visits nothing and returns that ending.
	Moves(ctx context.Context, s State, visit func(parts []State) bool) (Ending, error)

	// Format writes s on one line, as a user would type it.
	Format(s State) string

	// Fork returns the same game for use by another goroutine. States mean the same in both.
	Fork() Game
}

// An Ending is a result that the rules declare outright, for the player to move.
type Ending int8

// The endings. Most states have none.
const (
	PlayOn Ending = iota
	EndWin
	EndLose
	EndDraw
)

// A Spec is what a game states about itself, beside its moves.
type Spec struct {
	Shape    Shape
	Misere   bool // a player with no move wins
	HasStart bool // states hold more than positions do, so a law of positions cannot value them
	Judge    Judge

	// These promises save work, and may be left unmade.
	AllValid  bool // Valid is true everywhere
	NoEndings bool // Moves never returns an ending

	// Constants are the sizes at which the rules might change their behaviour, upward and without repeats:
	// the absolute values of the integers that moves, flips, start and their helpers can see, parameters and
	// computed constants such as pow(10, 6) included. The limits of the shape are not among them.
	Constants []int64

	// Name, Doc and Text are for showing to people. Nothing may choose a method by them.
	Name, Doc, Text string

	// So are the values that --set gave, each as "k = 5", and the parameters of moves in a game with start.
	Settings, StateNames []string

	// Digest changes whenever the rules or their parameters do. It is empty for a game written in Go.
	Digest string
}

// A Judge is the wording of a contest's input and output.
type Judge struct {
	Win, Lose, Draw string
	Single          bool   // the input is one case, with no count before it
	Letters         string // the two letters for coins 0 and 1
}

// DefaultJudge returns the wording of a game that states none.
func DefaultJudge() Judge {
	return Judge{Win: "win", Lose: "lose", Draw: "draw", Letters: "HT"}
}
