package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/answer"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/rules/locate"
	"github.com/dabiao/dabiao/internal/show/render"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/show/terminal"
	"github.com/dabiao/dabiao/internal/table"
)

type askFlags struct {
	game         gameFlags
	search       searchFlags
	wording      judgeFlags
	problem      problemFlags
	grundy, move bool
	onlySearch   bool
	out          output
}

func (a *app) askCommand() *cobra.Command {
	var f askFlags
	cmd := &cobra.Command{
		Use:   "ask RULES [CASE...] [-- BRUTE...]",
		Short: "Answer one case, or each case of judge input",
		Long: `Print the judge's answer: by search where the case is small, and otherwise by the law.

The arguments form one case: 3 5, or for a rule file also HHH/TTH, or a sum such as 5 + 7 + 11. With none, judge
input is read from standard input.
With no law, a search gets --time once more; what it does not reach is "unknown", with exit status 3.`,
		Example: `  dabiao ask mygame.star < sample.in
  dabiao ask wythoff 3 5
  dabiao ask kayles 5 + 7 + 11 --grundy --move`,
		Args: rulesFirst,
		RunE: func(cmd *cobra.Command, args []string) error { return a.ask(cmd.Context(), args[0], args[1:], &f) },
	}
	cmd.Flags().BoolVar(&f.grundy, "grundy", false, "print the Grundy number in place of the word, where there is one")
	cmd.Flags().BoolVar(&f.move, "move", false, "add to each win what a winning move leaves")
	cmd.Flags().BoolVar(&f.onlySearch, "search", false, "only run the problem file, and look for no law")
	f.problem.addBruteTo(cmd)
	f.out.addTo(cmd)
	f.wording.addTo(cmd)
	f.search.addTo(cmd)
	f.game.addTo(cmd)
	return cmd
}

func (a *app) ask(ctx context.Context, name string, typed []string, f *askFlags) error {
	opened, err := a.load(ctx, name, &f.game)
	if err = cmp.Or(err, f.out.check(f.problem.inputs(locate.File(name))...)); err != nil {
		return err
	} else if opened.File != nil {
		return a.askProblem(ctx, opened.File, typed, f)
	}
	g, typed := opened.Game, append(typed, f.problem.brute...) // a position may follow --, as any argument may
	spec := f.wording.apply(g.Spec())
	questions, err := a.readQuestions(g, spec, typed)
	if err != nil {
		return err
	}
	if f.grundy || len(questions) > 0 && len(questions[0]) > 1 {
		a.warnOfTurns(spec)
	}
	answers, err := a.answer(ctx, g, questions, f)
	if err != nil {
		return err
	}
	err = a.write(f.out, func(w io.Writer) error {
		out := bufio.NewWriter(w)
		for _, found := range answers {
			fmt.Fprintln(out, answerLine(found, spec.Judge, f.move))
		}
		return out.Flush()
	})
	open := slices.IndexFunc(answers, func(found answer.Answer) bool { return !found.Complete })
	if err == nil && open >= 0 {
		a.note(shortfall(answers[open], f.move) + "; a longer --time may help")
		return exitOpen
	}
	return err
}

func (a *app) readQuestions(g game.Game, spec *game.Spec, typed []string) ([]answer.Question, error) {
	if len(typed) > 0 {
		parts, err := judge.ParsePosition(typed, spec)
		for _, part := range parts {
			err = cmp.Or(err, answer.CheckValid(g, part))
		}
		return []answer.Question{parts}, err
	}
	a.promptForInput()
	cases, err := judge.ReadCases(a.stdin, spec)
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	questions := make([]answer.Question, len(cases))
	for i, c := range cases {
		if err := answer.CheckValid(g, c.Position); err != nil {
			return nil, fmt.Errorf("standard input: line %d: case %d: %w", c.Line, i+1, err)
		}
		questions[i] = answer.Question{c.Position}
	}
	return questions, nil
}

func (a *app) promptForInput() {
	if terminal.Is(a.stdin) {
		a.note("reading judge input; end it with Ctrl-D, or on Windows with Ctrl-Z and Enter")
	}
}

func (a *app) answer(ctx context.Context, g game.Game, all []answer.Question, f *askFlags) ([]answer.Answer, error) {
	var firstLimit *game.LimitError
	stopClock := func() {}
	answers, err := answer.All(ctx, g, all, answer.Options{
		Grundy: f.grundy, Move: f.move, Time: time.Duration(f.search.time),
		Table: table.Options{Jobs: f.search.jobs.jobs(), Memory: int64(f.game.memory)},
		Limit: func(limit *game.LimitError) { firstLimit = cmp.Or(firstLimit, limit) },
		Law: func() (*law.Law, error) {
			result, err := a.findLaw(ctx, g, f.search)
			stopClock = a.showClock(story.Say("Searching"), f.search.time)
			if err != nil {
				return nil, err
			}
			return result.Law, nil
		},
	})
	stopClock()
	if firstLimit != nil {
		a.note(firstLimit.Error())
	}
	return answers, err
}

// warnOfTurns goes wherever Grundy values are offered. Those of a game that keeps the turn in its states do not add up.
func (a *app) warnOfTurns(spec *game.Spec) {
	if spec.HasStart {
		a.note(render.TurnsWarning)
	}
}

func answerLine(found answer.Answer, words game.Judge, move bool) string {
	line := judge.Word(words, found.Outcome)
	if found.Grundy != nil {
		line = found.Grundy.String()
	}
	if move && found.Outcome == game.Win {
		line += "\t" + cmp.Or(found.Move, "?")
	}
	return line
}

// shortfall says what an answer that is not complete lacks.
func shortfall(found answer.Answer, move bool) string {
	switch {
	case found.Outcome == game.Unknown:
		return "some position is unknown: no law covers it, and it is too large to search"
	case move && found.Outcome == game.Win && found.Move == "":
		return "some winning move was not found"
	}
	return "some outcome is known, but no Grundy number was found for it"
}

// shieldNegatives keeps the negative numbers of a position from being read as flags, by a space before each.
func shieldNegatives(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil || cmd.Name() != "ask" {
		return args
	}
	negative := regexp.MustCompile(`^-\d`)
	shielded := slices.Clone(args)
	for i := 1; i < len(args); i++ {
		before := cmd.Flag(strings.TrimPrefix(args[i-1], "--"))
		isValue := args[i-1] == "-o" || before != nil && before.NoOptDefVal == "" && strings.HasPrefix(args[i-1], "--")
		if args[i] == "--" {
			break
		} else if negative.MatchString(args[i]) && !isValue {
			shielded[i] = " " + args[i]
		}
	}
	return shielded
}
