package proof

import (
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/verify/proof/bdd"
	"github.com/dabiao/dabiao/internal/verify/proof/logic"
	"github.com/dabiao/dabiao/internal/verify/proof/symbolic"
	"github.com/dabiao/dabiao/internal/verify/proof/words"
	"github.com/dabiao/dabiao/internal/work"
)

// AsksOnly proves that on every input within its limits, a problem file asks its game only about states on which
// its function of that name does not fail. Otherwise it says why it gave up.
func AsksOnly(b *work.Budget, file *dialect.File, promise string) error {
	return logic.Try(func() {
		pool := logic.NewPool(b)
		checkFaults(words.New(pool, false), symbolic.Questions(pool, file, promise))
	})
}

// AsksAboutSums proves that a problem file asks only about lists of integers, each of which is a game of its own.
func AsksAboutSums(b *work.Budget, file *dialect.File) error {
	return logic.Try(func() {
		pool := logic.NewPool(b)
		checkFaults(words.New(pool, false), symbolic.Sums(pool, file))
	})
}

// checkFaults stops unless none can hold.
func checkFaults(s *words.Space, faults []symbolic.Fault) {
	for _, fault := range faults {
		if s.Possible(bdd.True, fault.Where) {
			logic.Stop("the rules cannot be read: %s", fault.Why)
		}
	}
}
