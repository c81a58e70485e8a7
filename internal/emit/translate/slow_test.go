//go:build slow

package translate_test

import (
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/emittest"
)

func TestEveryJudgeAgreesWithTheInterpreter(t *testing.T) {
	for _, j := range emittest.Judges() {
		names := testFiles
		if j.Lang == emit.Go {
			continue
		} else if j.Lang == emit.CPP && j.Name != emittest.Usual(emit.CPP).Name {
			names = "integers" // only its arithmetic differs
		}
		for _, name := range strings.Fields(names) {
			t.Run(j.Name+"/"+name, func(t *testing.T) { agree(t, loadFile(t, name), j, false) })
		}
	}
}

func TestMoreGeneratedFiles(t *testing.T) {
	for seed := uint64(1); seed <= 7; seed++ {
		agreeOnGenerated(t, seed)
	}
}

func TestMoreGeneratedFilesAsMachineCode(t *testing.T) { agreeAsMachineCode(t, 10, 80) }
