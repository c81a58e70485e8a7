package game

// A Rationed is a Game whose rules can be held to a count of steps, so that no clock need cut a slow call short.
type Rationed interface {
	// Ration allows later calls that many steps in all, after which they fail with a LimitError. It returns what was
	// left of the last ration, which may be less than nothing. A fork starts with no ration.
	Ration(steps int64) (left int64)
}
