package whole

import (
	"fmt"
	"os"
)

func debug(f *fitter, effort int64, plain, telling, partial []atom) {
	if os.Getenv("WHOLE") != "2" {
		return
	}
	keys := func(as []atom) (s []string) {
		for _, a := range as[:min(len(as), 7)] {
			s = append(s, fmt.Sprintf("%s/%d", a.name(), a.cost()))
		}
		return s
	}
	var summary []atom
	if f.settled != nil {
		summary = f.settled.atoms
	}
	deepest := 0
	for _, a := range telling {
		deepest = max(deepest, a.cost())
	}
	fmt.Fprintln(os.Stderr, "  effort", effort/100000, "rows", len(f.rows), "plain", len(plain), "deep", deepest, "left", len(f.left), "telling", keys(telling), "partial", keys(partial), "leads", keys(f.leads), "summary", keys(summary))
}
