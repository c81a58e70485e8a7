package game

import "fmt"

// A LimitError says that work stopped at a limit of time, steps or memory. The rules and the input may be sound.
// Any other error from a Game is a mistake in its rules.
type LimitError struct {
	What string // what was reached, and where
	Flag string // the flag that raises the limit, if there is one
}

func (e *LimitError) Error() string {
	if e.Flag == "" {
		return e.What
	}
	return fmt.Sprintf("%s; raise the limit with %s", e.What, e.Flag)
}
