package emit_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/emit/emittest"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/lawtest"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/slow"
)

var seed = flag.Uint64("seed", 1, "chooses the generated laws")

// A trial is a Plain law with positions, and its values there.
type trial struct {
	law       *law.Law
	positions []game.Position
	want      []string
}

func newTrial(t *testing.T, l *law.Law, positions ...game.Position) trial {
	t.Helper()
	l.Plain = true
	e, err := law.Compile(l)
	if err != nil {
		t.Fatal(err)
	}
	tried := trial{law: l}
	for _, p := range positions {
		if value := e.BigValue(p); value != nil {
			tried.positions, tried.want = append(tried.positions, p), append(tried.want, value.String())
		}
	}
	return tried
}

func TestGeneratedLawsAgreeWithTheEvaluator(t *testing.T) {
	random, count := rand.New(rand.NewPCG(*seed, 1)), 30
	if slow.Enabled {
		count = 120
	}
	var trials []trial
	for range count {
		l := lawtest.Law(random, 2+random.IntN(3))
		var positions []game.Position
		for range 12 {
			positions = append(positions, lawtest.Position(random, l.Shape))
		}
		trials = append(trials, newTrial(t, l, positions...))
	}
	runTrials(t, trials)
}

// runTrials joins the functions of all the trials into one program for each language, which spares many builds.
func runTrials(t *testing.T, trials []trial) {
	for _, judge := range emittest.Judges() {
		t.Run(judge.Name, func(t *testing.T) {
			lang := judge.Lang
			sources := make([]string, len(trials))
			for i, trial := range trials {
				var err error
				if sources[i], err = emit.Source(trial.law, emit.Options{Lang: lang}); err != nil {
					t.Fatalf("%s: %v", trial.law, err)
				}
			}
			join := map[emit.Lang]func([]trial, []string) string{
				emit.CPP: joinCPP, emit.Python: joinPython, emit.Go: joinGo,
			}
			got := strings.Fields(emittest.RunOn(t, judge, join[lang](trials, sources), ""))
			for i, trial := range trials {
				if !slices.Equal(got[:len(trial.want)], trial.want) {
					t.Fatalf("at %q\n got %v\nwant %v\n%.3000s",
						trial.positions, got[:len(trial.want)], trial.want, sources[i])
				}
				got = got[len(trial.want):]
			}
		})
	}
}

// calls returns a line for each position, made from the arguments of a call.
func (tr trial) calls(lineFormat, listFormat string) (lines string) {
	for _, p := range tr.positions {
		args := strings.ReplaceAll(game.At(p.Items...).String(), " ", ", ")
		args = strings.ReplaceAll(args, "-9223372036854775808", "-9223372036854775807 - 1")
		if tr.law.Shape.Kind != game.Numbers {
			args = fmt.Sprintf(listFormat, args)
		}
		if tr.law.Shape.Kind == game.Grid {
			args += fmt.Sprintf(", %d, %d", p.Rows(), p.Cols)
		}
		lines += fmt.Sprintf(lineFormat, args)
	}
	return lines
}

func joinPython(trials []trial, sources []string) (program string) {
	for i, trial := range trials {
		program += "exec(" + strconv.QuoteToASCII(sources[i]+trial.calls("print(value(%s))\n", "[%s]")) + ", {})\n"
	}
	return program
}

var (
	include    = regexp.MustCompile(`#include.*\n`)
	bigInteger = regexp.MustCompile(`(?s)struct wide \{\n    vector<.*?\n\};\n`)
)

func joinCPP(trials []trial, sources []string) string {
	head, shared, body, main := "#include <iostream>\n", "", "", ""
	for i, source := range sources {
		head += strings.Join(include.FindAllString(source, -1), "")
		if definition := bigInteger.FindString(source); definition != "" {
			shared = "namespace big {\nusing namespace std;\nusing ll = long long;\n" + definition + "}\n"
		}
		source = bigInteger.ReplaceAllString(include.ReplaceAllString(source, ""), "using big::wide;\n")
		show := "std::cout << value(%s) << ' ';\n"
		if strings.Contains(source, "string decimal(") {
			show = "std::cout << decimal(value(%s)) << ' ';\n"
		}
		body += fmt.Sprintf("namespace law%d {\n%svoid run() {\n%s}\n}\n", i, source, trials[i].calls(show, "{%s}"))
		main += fmt.Sprintf("law%d::run();\n", i)
	}
	return head + shared + body + "int main() {\n" + main + "}\n"
}

var (
	goHead   = regexp.MustCompile(`(?s)^.*?package main\n(\nimport \((.*?)\)\n)?`)
	goGlobal = regexp.MustCompile(`(?m)^(?:func|var) (\w+)`)
)

func joinGo(trials []trial, sources []string) string {
	imports, body, main := map[string]bool{`"fmt"`: true}, "", ""
	for i, source := range sources {
		for path := range strings.FieldsSeq(goHead.FindStringSubmatch(source)[2]) {
			imports[path] = true
		}
		source = goHead.ReplaceAllString(source, "") + "func run() {\n" +
			trials[i].calls("fmt.Println(value(%s))\n", "[]int{%s}") + "}\n"
		for _, global := range goGlobal.FindAllStringSubmatch(source, -1) {
			use := regexp.MustCompile(`([ \t(\[!,*/%&|^+<-])` + global[1] + `\b`)
			source = use.ReplaceAllString(source, fmt.Sprintf("${1}%s_%d", global[1], i))
		}
		body, main = body+source, main+fmt.Sprintf("run_%d()\n", i)
	}
	paths := strings.Join(slices.Sorted(maps.Keys(imports)), "\n")
	return "package main\nimport (\n" + paths + "\n)\n" + body + "func main() {\n" + main + "}\n"
}
