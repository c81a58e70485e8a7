package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"dabiao": func() { os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// TestScripts runs the command line as testdata/script says. Beside testscript's own commands there are
//
//	exits STATUS PROGRAM ARG...   exec, where the exit status must be the one given
//	needs PROGRAM                 skip the rest where the program is missing, but fail under CI=true
func TestScripts(t *testing.T) { runScripts(t, filepath.Join("testdata", "script")) }

func runScripts(t *testing.T, folder string) {
	testscript.Run(t, testscript.Params{
		Dir:                 folder,
		Setup:               isolate,
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits,
			"needs": needs,
		},
	})
}

// isolate gives a script a cache of its own, and English.
func isolate(env *testscript.Env) error {
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		env.Setenv(variable, filepath.Join(env.WorkDir, "home"))
	}
	env.Setenv("LANG", "en_US.UTF-8")
	env.Values[scriptTest{}] = env.T()
	return nil
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func needs(ts *testscript.TestScript, _ bool, args []string) {
	if _, err := exec.LookPath(args[0]); err != nil && os.Getenv("CI") == "true" {
		ts.Fatalf("%v", err)
	} else if err != nil {
		ts.Value(scriptTest{}).(testscript.T).Skip(err)
	}
}

// scriptTest is the key under which a script keeps its test.
type scriptTest struct{}
