package verify

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/work"
)

func TestABugInTheProverIsToldAndCostsNoLaw(t *testing.T) {
	var panics struct{ game.Game } // each of its methods does
	proved := Prove(work.New(t.Context(), work.Unlimited), panics, &law.Law{Lose: law.Bool(true)})
	if got := proved.or(Report{Grade: Checked}); got.Grade != Checked || !strings.Contains(fmt.Sprint(got.Evidence), "a bug in dabiao") {
		t.Errorf("got %+v", got)
	}
}
