package cost

import "github.com/dabiao/dabiao/internal/rules/script"

// What the counts of a run come to in C++, in seconds. They were fitted to 18 translated files, built with g++ -O2.
// Most of those lay within a factor of two.
const (
	stepSeconds = 2.5e-9
	wordSeconds = 50e-9 // to read an integer, and to keep it
	hashSeconds = 90e-9
	lookupSteps = 4   // the steps that a run counts for a lookup, which an array does not take
	wideFactor  = 2.5 // by which integers of any size slow every step
)

// And in bytes.
const (
	itemBytes      = 8
	liveCopies     = 3 // of the input, or of the longest list: as read, rearranged, and while a vector grows
	stateBytes     = 22
	hashedBytes    = 14 // more for a state that is hashed
	stateItemBytes = 2
	frameBytes     = 200
)

// longestInteger is the most bits of an integer that is not wide, since one bit is its sign.
const longestInteger = 63

// seconds returns the time of a run that read that many words.
func seconds(u script.Usage, words int64) float64 {
	steps := float64(max(u.Steps-lookupSteps*u.Lookups, u.Steps/2)) * stepSeconds
	if u.Bits > longestInteger {
		steps *= wideFactor
	}
	return steps + float64(u.Hashed)*hashSeconds + float64(words)*wordSeconds
}

// bytes returns the memory of a run whose largest case had that many items.
func bytes(u script.Usage, items int64) float64 {
	each := stateBytes + hashedBytes*float64(u.Hashed)/float64(max(u.Lookups, 1))
	return float64(max(items, u.Longest)*itemBytes*liveCopies+u.StateItems*stateItemBytes+u.Depth*frameBytes) +
		float64(u.States)*each
}
