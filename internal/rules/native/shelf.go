package native

import (
	"crypto/sha256"
	"math"
	"slices"
)

const (
	// mostShelved allows for a parameter or two that take turns among a few values each.
	mostShelved = 64

	// shelfBytes is the most memory in use at which tables stay on the shelf, until that has once paid.
	shelfBytes = 48 << 20
)

// A shelved table waits for its values to come again. If it has no blocks, only its digest is left.
type shelved struct {
	holdings
	memo
}

// found takes the values from before the cases.
func (s *store) found(values []byte) { s.setup = sha256.Sum256(values) }

// seal takes the other values that the function reads, and makes the table the one for them all.
func (s *store) seal(values []byte) {
	digest, function := sha256.Sum256(append(s.setup[:], values...)), s.memo.function
	if s.blocks != nil && digest == s.digest && !s.forgets && s.used.Load() <= s.limit/2 {
		return
	}
	if s.forgets {
		s.drop(&s.holdings)
	} else if s.blocks != nil {
		s.shelf = append(s.shelf, shelved{s.holdings, *s.memo})
	}
	s.tidyShelf()
	var next shelved
	if i := slices.IndexFunc(s.shelf, func(old shelved) bool { return old.digest == digest }); i >= 0 {
		next, s.recurs = s.shelf[i], true
		s.shelf = slices.Delete(s.shelf, i, i+1)
	}
	if s.holdings, *s.memo = next.holdings, next.memo; s.blocks == nil {
		s.begin()
	}
	s.digest, s.memo.function = digest, function
}

func (s *store) begin() {
	s.holdings, *s.memo = holdings{blocks: map[*address]block{}}, memo{}
	for i := range mostSides {
		s.least[i], s.most[i] = math.MaxInt64, math.MinInt64
	}
	s.emptyPool()
}

func (s *store) tidyShelf() {
	room := s.limit / 2
	if !s.recurs {
		room = min(room, shelfBytes)
	}
	if len(s.shelf) > mostShelved {
		s.drop(&s.shelf[0].holdings)
		s.shelf = s.shelf[1:]
	}
	for i := 0; i < len(s.shelf) && s.used.Load() > room; i++ {
		s.drop(&s.shelf[i].holdings)
	}
}

func (s *store) drop(h *holdings) {
	for _, b := range h.blocks {
		s.free(b)
	}
	s.retired, h.blocks, h.results = append(s.retired, h.results...), nil, nil
}

func (s *store) endCase(wasSetup bool) {
	if wasSetup {
		s.pinned, s.results, s.retired = slices.Concat(s.pinned, s.results, s.retired), nil, nil
		s.kept, s.keptEnd = 0, 0
	}
	s.free(s.retired...)
	s.retired = nil
}

func (s *store) close() {
	s.drop(&s.holdings)
	for i := range s.shelf {
		s.drop(&s.shelf[i].holdings)
	}
	s.free(append(s.retired, s.pinned...)...)
}
