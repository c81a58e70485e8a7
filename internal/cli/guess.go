package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/guess"
	"github.com/dabiao/dabiao/internal/guess/printed"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/judge"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/show/terminal"
	"github.com/dabiao/dabiao/internal/solve"
)

type guessFlags struct {
	keys        []string // as --at gives them
	at          indexes
	read        printed.Options
	start       int64
	listsLosing bool
	modulus     count
	time        duration
	emit        *choice
	json        bool
	out, report output
}

func (a *app) guessCommand() *cobra.Command {
	f := guessFlags{time: duration(solve.DefaultTime)}
	f.emit = &choice{options: []string{string(emit.CPP), string(emit.Python), string(emit.Go)}}
	cmd := &cobra.Command{
		Use:   "guess [FILE]",
		Short: "Find the law of a table that your own program printed",
		Long: `Read a table as it was printed, from a file or standard input, say how it was read, and find its law.

The law is fitted on the first values and must predict the rest. With no rules to check it against, it is still
a conjecture. With too little data, no law, or two readings that disagree, the exit status is 3.`,
		Example: `  ./brute | dabiao guess
  dabiao guess sg.txt --at 1e18 --at 999
  dabiao guess pairs.txt --lists-losing --at 1618,2618
  dabiao guess counts.txt --start 1 --mod 1e9+7 --emit cpp`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("start") {
				f.read.Start = &f.start
			}
			return a.guess(cmd.Context(), append(args, "-")[0], &f)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.keys, "at", nil, "print only the answer at this `index`, such as 1e18 or 3,5; may be repeated")
	flags.BoolVar(&f.listsLosing, "lists-losing", false, "the file lists the losing positions only")
	flags.StringVar((*string)(&f.read.Layout), "read-as", "",
		"read the file in this `layout`: indexed, row, digits, matrix, headed, upper, winning, lists, words or column-N")
	flags.Int64Var(&f.start, "start", 0, "the first `index`, where the file shows none")
	flags.BoolVar(&f.read.Swap, "swap", false, "P and N, or 0 and 1, or the words for win and lose mean the opposite")
	flags.Var(&f.modulus, "mod", "the values are, or are wanted, modulo this")
	flags.Var(f.emit, "emit", "print only the law, as a function in this language")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	flags.StringVar(&f.report.path, "report", "", "also write a page to read, to this HTML `file`")
	flags.Var(&f.time, "time", "the most to spend on finding a law")
	f.out.addTo(cmd)
	return cmd
}

func (f *guessFlags) check() error {
	switch {
	case f.listsLosing && f.read.Layout != "" && f.read.Layout != printed.Losing:
		return errors.New("--lists-losing and --read-as each say how to read the file: give only one")
	case f.emit.chosen != "" && (f.json || len(f.keys) > 0):
		return errors.New("--emit prints only the source code, so it cannot go with --at or --json")
	case f.modulus == 1 || f.modulus > law.MaxModulus:
		return fmt.Errorf("--mod %d: write a number from 2 to %d", f.modulus, law.MaxModulus)
	case max(f.start, -f.start) > guess.MaxIndex || f.start < -guess.MaxIndex:
		return fmt.Errorf("--start %d is past the limit of %d", f.start, int64(guess.MaxIndex))
	case f.listsLosing:
		f.read.Layout = printed.Losing
	}
	return nil
}

func (a *app) guess(ctx context.Context, path string, f *guessFlags) error {
	if err := cmp.Or(f.check(), checkOutputs([]string{path}, f.out, f.report)); err != nil {
		return err
	}
	readings, err := a.readTable(path, f.read)
	if err != nil {
		return err
	}
	if readings[0].Keyed() {
		return a.guessKeyed(ctx, readings[0], f)
	}
	for _, key := range f.keys {
		if err := f.at.Set(key); err != nil {
			return fmt.Errorf("--at %s: %w", key, err)
		}
	}
	if readings, err = f.fitting(readings, a.locale); err != nil {
		return err
	}
	stop := a.showClock(story.Say("Looking for a law"), f.time)
	result, err := guess.Guess(ctx, readings, guess.Options{Time: time.Duration(f.time), Modulus: int64(f.modulus)})
	if stop(); err != nil {
		return err
	}
	return a.writeGuess(result, f)
}

// readTable returns the readings of a file, or of standard input for "-".
func (a *app) readTable(path string, opts printed.Options) ([]*printed.Table, error) {
	in, name := a.stdin, "standard input"
	if path != "-" {
		file, err := openTable(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in, name = file, path
	} else if terminal.Is(a.stdin) {
		a.note("reading a table; end it with Ctrl-D, or on Windows with Ctrl-Z and Enter")
	}
	readings, err := printed.Read(in, opts)
	if errors.Is(err, printed.ErrNoValues) {
		a.note(name + ": " + err.Error())
		return nil, exitOpen
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return readings, nil
}

func openTable(path string) (io.ReadCloser, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("cannot read %s: it is a folder", path)
	}
	file, err := os.Open(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w", path, failure.Err)
	}
	return file, err
}

// fitting returns the readings that the other flags make sense for.
func (f *guessFlags) fitting(readings []*printed.Table, locale story.Locale) ([]*printed.Table, error) {
	first := readings[0]
	for i, index := range f.at {
		if first.Layout == printed.Boards && len(first.Names) == 1 && len(index) == 2 && index[0] == f.start {
			f.at[i], index = index[1:], index[1:] // a coin of a single row, by its row and column
		}
		readings = slices.DeleteFunc(readings, func(t *printed.Table) bool { return len(t.Names) != len(index) })
		if len(readings) == 0 {
			return nil, fmt.Errorf("--at %s: the file was read as %s, so an index is %s; --read-as or --lists-losing "+
				"picks another reading", indexes{index}, first.Shape.In(locale), strings.Join(first.Names, ","))
		}
	}
	if f.modulus != 0 {
		readings = slices.DeleteFunc(readings, func(t *printed.Table) bool { return t.Outcomes })
		if len(readings) == 0 {
			return nil, errors.New("--mod needs a table of numbers, and this one holds wins and losses")
		}
	}
	return readings, nil
}

// indexes are the values of --at.
type indexes [][]int64

func (all *indexes) Set(text string) error {
	var index []int64
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", ()，", r) }) {
		n, err := judge.ParseInt(word)
		if err != nil {
			index = nil
			break
		}
		index = append(index, n)
	}
	if index == nil {
		return errors.New("write an integer of up to 18 digits, such as 1e18, or several, such as 3,5")
	}
	*all = append(*all, index)
	return nil
}

func (all indexes) String() string {
	texts := make([]string, len(all))
	for i, index := range all {
		texts[i] = strings.ReplaceAll(strings.Trim(fmt.Sprint(index), "[]"), " ", ",")
	}
	return strings.Join(texts, " ")
}
