package inner

import (
	"fmt"
	"os"
	"time"

	"github.com/dabiao/dabiao/internal/work"
)

func hackTime(b *work.Budget) time.Duration { return time.Duration(b.Left()*10*2 + 1) }

func trace(args ...any) {
	if os.Getenv("TRACE") != "" {
		fmt.Fprintln(os.Stderr, args...)
	}
}
