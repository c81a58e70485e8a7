package proof

import "fmt"

// A Bug is a panic in the prover.
type Bug struct{ Cause any }

func (b *Bug) Error() string { return fmt.Sprint(b.Cause) }

// Safely makes an attempt at a proof, and returns a panic as a Bug. A proof only adds to a law that has passed its
// checks, so the user must not lose that law to a fault here.
func Safely(attempt func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Bug{cause}
		}
	}()
	return attempt()
}
