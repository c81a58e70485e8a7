package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/rules"
	"github.com/dabiao/dabiao/internal/rules/locate"
)

// gameFlags go with every command that takes RULES.
type gameFlags struct {
	set       []string
	interpret bool
	steps     count
	memory    byteSize
	cmd       *cobra.Command
}

func (f *gameFlags) addTo(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringArrayVar(&f.set, "set", nil, "give a param of the rules another value, as `NAME=VALUE`")
	flags.BoolVar(&f.interpret, "interpret", false, "do not compile the rules, which is much slower")
	flags.Var(&f.steps, "steps", "the most steps in one call of a rule function (default 2e8)")
	flags.Var(&f.memory, "memory", "the most for a table, a search or a rule function, as in 4GB (default 1.25GB)")
	cmd.ValidArgsFunction = completeRules
}

// completeRules offers the examples that fit what was typed. Where none does, the shell offers files.
func completeRules(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, name := range exampleNames() {
		if len(args) == 0 && typed != "" && strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// onlyRules accepts RULES as the one argument.
func onlyRules(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("%s takes one game, and %q is one argument too many; see %s --help",
			cmd.Name(), args[1], cmd.CommandPath())
	}
	return rulesFirst(cmd, args)
}

// rulesFirst accepts RULES, and anything after it.
func rulesFirst(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s needs a game or a problem: a file, an example such as wythoff, octal:0.77 or subtract:1,3,4",
			cmd.Name())
	}
	return nil
}

// load returns the game or the problem file that RULES names, and refuses the flags of the other kind.
func (a *app) load(ctx context.Context, name string, f *gameFlags) (locate.Rules, error) {
	set := map[string]string{}
	for _, setting := range f.set {
		param, value, ok := strings.Cut(setting, "=")
		if !ok {
			return locate.Rules{}, fmt.Errorf("--set %s: write NAME=VALUE, as in --set k=4", setting)
		}
		set[strings.TrimSpace(param)] = value
	}
	opened, err := locate.Open(ctx, name, rules.Options{
		Set: set, Interpret: f.interpret, Note: a.note, Steps: int64(f.steps), Memory: int64(f.memory),
	})
	switch {
	case err != nil:
	case opened.File != nil:
		err = refuseFlags(f.cmd, gameOnly, "for rule files; a problem file reads and prints as its judge does")
	default:
		err = refuseFlags(f.cmd, problemOnly, "for problem files, and "+name+" has no reader such as read_int")
	}
	return opened, err
}

// judgeFlags override the wording that a rule file gives its judge.
type judgeFlags struct {
	win, lose, draw word
	single          bool
	cmd             *cobra.Command
}

func (f *judgeFlags) addTo(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.Var(&f.win, "win", "the judge's answer where the player to move wins")
	flags.Var(&f.lose, "lose", "the judge's answer where that player loses")
	flags.Var(&f.draw, "draw", "the judge's answer for a draw")
	flags.BoolVar(&f.single, "single", false, "the input is one case, with no count before it")
}

// apply returns a copy of spec, with the wording that the flags ask for.
func (f *judgeFlags) apply(spec *game.Spec) *game.Spec {
	worded := *spec
	f.win.replace(&worded.Judge.Win)
	f.lose.replace(&worded.Judge.Lose)
	f.draw.replace(&worded.Judge.Draw)
	if f.cmd.Flags().Changed("single") {
		worded.Judge.Single = f.single
	}
	return &worded
}

// A word is a judge's answer, given as a flag.
type word string

func (w *word) Set(text string) error {
	if strings.TrimSpace(text) == "" || strings.ContainsFunc(text, unicode.IsControl) {
		return errors.New("an answer is some text on one line")
	}
	*w = word(text)
	return nil
}

func (w *word) String() string { return string(*w) }
func (*word) Type() string     { return "word" }

func (w word) replace(answer *string) {
	if w != "" {
		*answer = string(w)
	}
}
