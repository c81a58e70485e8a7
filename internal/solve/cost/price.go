package cost

import (
	"math"

	"github.com/dabiao/dabiao/internal/rules/script"
)

// What the counts of a run come to in C++, built with g++ -O2, in seconds.
const (
	stepSeconds   = 1.5e-9
	wordSeconds   = 20e-9 // to read an integer
	lookupSeconds = 5e-9
	stateSeconds  = 20e-9
	wideFactor    = 4 // by which integers past 64 bits slow every step
)

// And in bytes.
const (
	itemBytes  = 8
	liveCopies = 3 // of the input, or of the longest list: as read, rearranged, and while a vector grows
	stateBytes = 8
	frameBytes = 150
)

// longestInteger is the most bits of an integer that is not wide, since one bit is its sign.
const longestInteger = 63

// seconds returns the time of a run that read that many words.
func seconds(u script.Usage, words int64) float64 {
	steps := float64(u.Steps) * stepSeconds
	if u.Bits > longestInteger {
		steps *= wideFactor
	}
	return steps + float64(u.Lookups)*lookupSeconds + float64(words)*wordSeconds + float64(u.States)*stateSeconds
}

// bytes returns the memory of a run whose largest case had that many items.
func bytes(u script.Usage, items int64) float64 {
	lists := math.Max(float64(items), float64(u.Longest)) * itemBytes * liveCopies
	return lists + float64(u.States)*stateBytes + float64(u.StateItems)*itemBytes + float64(u.Depth)*frameBytes
}
