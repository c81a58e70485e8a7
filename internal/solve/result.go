package solve

import (
	"cmp"
	"time"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
)

// DefaultTime is the most that a search takes unless told otherwise.
const DefaultTime = 10 * time.Second

// Options tune a search. The zero value is the default.
type Options struct {
	Time   time.Duration // the most to spend
	Jobs   int           // threads; 0 for one a core. The law does not depend on it
	Memory int64         // the most bytes for one table; 0 for table.DefaultMemory
	Seed   uint64        // chooses the positions that are sampled
}

// tuning returns the options of a table or a search that may take one part in so many of the memory.
func (o Options) tuning(parts int64, outcomesOnly bool) table.Options {
	return table.Options{Jobs: o.Jobs, Memory: cmp.Or(o.Memory, table.DefaultMemory) / parts, OutcomesOnly: outcomesOnly}
}

// A Result is a law with its evidence, or an account of why there is none. It survives a round trip through JSON.
type Result struct {
	Law      *law.Law // nil where Grade is None
	Grade    verify.Grade
	Evidence []story.Phrase // what was proved or checked, and how far; with no law, what was tried
	Steps    []story.Step   // the way to the law, without the law itself and its evidence

	// Period is the least period of the Grundy values of a game of one number, which holds from Preperiod on.
	// It is 0 where they are not known to be periodic.
	Period, Preperiod int64
}
