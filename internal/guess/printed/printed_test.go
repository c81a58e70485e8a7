package printed

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/slow"
)

// describe writes a table as "0,1=5 0,2=lose".
func describe(t *Table) string {
	items := make([]string, len(t.Values))
	for i, v := range t.Values {
		items[i] = strings.ReplaceAll(game.At(t.Index(i)...).String(), " ", ",") + "=" + fmt.Sprint(v)
		if word, ok := t.Words[v]; ok {
			items[i] = strings.TrimSuffix(items[i], fmt.Sprint(v)) + strings.ToLower(word)
		} else if t.Exact != nil {
			items[i] = strings.TrimSuffix(items[i], fmt.Sprint(v)) + t.Exact[i].RatString()
		} else if t.Outcomes {
			items[i] = strings.ReplaceAll(game.At(t.Index(i)...).String(), " ", ",") + "=" + game.Value(v).String()
		}
	}
	return strings.Join(items, " ")
}

func allFormats() []format {
	return slices.Concat(lineFormats(), wordFormats(), blockFormats(),
		labelFormats(), pairFormats(), matrixFormats(), digitFormats(), listFormats(), boardFormats())
}

func around(before, after string) func(string) string {
	return func(text string) string { return before + text + "\n" + after }
}

var nuisances = map[string]func(string) string{
	"as printed": around("", ""),
	"lower case": strings.ToLower,
	"upper case": strings.ToUpper,
	"CRLF":       strings.NewReplacer("\n", " \r\n").Replace,
	"empty rows": strings.NewReplacer("\n", "\n\n").Replace,
	"full width": strings.NewReplacer(",", "，", ":", "：", "=", "＝", "(", "（", ")", "）", "1", "１").Replace,
	"title":      around("SG values of my game\n=========\n\n", ""),
	"title 2":    around("打表结果（k=3，前100项）：\n", ""),
	"title 3":    around("Table 1: who wins, up to 100\n", "done in 15 ms"),
	"comments":   around("# made 2024-05-11\n/* 1 2 3\n4 5 */\n", "// 7 8 9"),
	"code fence": around("```text\n", "```"),
	"console": around(
		"C:\\Users\\a1>a.exe 100\n",
		"\n-----\nProcess exited after 0.41 seconds with return value 0\n请按任意键继续. . .",
	),
	"Code:Blocks": around("", "Process returned 0 (0x0)   execution time : 0.016 s\nPress any key to continue."),
}

// Without the tag slow, the nuisances take turns.
func TestEveryFormatUnderEveryNuisance(t *testing.T) {
	names := slices.Sorted(maps.Keys(nuisances))
	for i, format := range allFormats() {
		for name, nuisance := range nuisances {
			if !slow.Enabled && name != "as printed" && name != names[i%len(names)] {
				continue
			}
			tables, err := Read(strings.NewReader(nuisance(format.text)), Options{})
			at := slices.IndexFunc(tables, func(t *Table) bool { return describe(t) == format.want })
			if at == 0 || at > 0 && format.second {
				continue
			}
			got := fmt.Sprint(err)
			for _, table := range tables {
				got += fmt.Sprintf("\n  %s: %.90s", table.Layout, describe(table))
			}
			t.Errorf("%s: %.130q\n got %s\n want %.90s", name, format.text, got, format.want)
			break
		}
	}
}

// outline writes every reading of a text, or its error.
func outline(text string, opts Options) string {
	tables, err := Read(strings.NewReader(text), opts)
	if err != nil {
		return err.Error()
	}
	var readings []string
	for _, table := range tables {
		readings = append(
			readings,
			fmt.Sprintf("%s%s: %s", table.Layout, map[bool]string{true: "?"}[table.Doubtful], describe(table)),
		)
	}
	return strings.Join(readings, " | ")
}

var doubts = []struct {
	text string
	opts Options
	want string
}{
	{"sg[0]=0\nsg[2]=0\nsg[5]=0", Options{}, "losing?: 0=lose 2=lose 5=lose | indexed?: 0=0 2=0 5=0"},
	{"sg[0]=0\nsg[2]=0\nsg[5]=0", Options{Layout: Losing}, "losing: 0=lose 2=lose 5=lose"},
	{"sg[0]=0\nsg[2]=0\nsg[5]=0", Options{Layout: Indexed}, "indexed: 0=0 2=0 5=0"},
	{"sg[0]=0\nsg[1]=0\nsg[2]=0", Options{}, "indexed: 0=0 1=0 2=0"},
	{"0 0 0\n0 1 1\n1 2 3\n1 4 5", Options{Layout: Losing}, "losing: 0,0,0=lose 0,1,1=lose 1,2,3=lose 1,4,5=lose"},
	{"2 3 5 8", Options{Layout: Losing}, "losing: 2=lose 3=lose 5=lose 8=lose"},
	{"5 1 5", Options{Start: new(int64(-1))}, "row: -1=5 0=1 1=5"},
	{"0 1 1", Options{Swap: true}, "row: 0=win 1=lose 2=lose"},
	{"NNPNP", Options{Swap: true}, "row: 0=lose 1=lose 2=win 3=lose 4=win"},
	{"win draw lose", Options{}, "row: 0=win 1=draw 2=lose"},
	{"0 0 1 0 2 1 3 0", Options{}, "row: 0=0 1=0 2=1 3=0 4=2 5=1 6=3 7=0"},
	{"0 0 1 0 2 1 3 0", Options{Layout: Indexed}, "indexed: 0=0 1=0 2=1 3=0"},
	{"n,f,g\n1,5,7\n2,4,7\n3,9,8", Options{Layout: "column-3"}, "column-3: 1=7 2=7 3=8"},
	{"7, 1, 7, ..., 9, 2", Options{}, "row: 0=7 1=1 2=7"},
	{"7,1,,NaN,-4", Options{}, "row: 0=7 1=1 4=-4"},
	{"1 99999999999999999999 1.23457e+06 1.5E+01 7LL", Options{}, "row: 0=1 1=99999999999999999999 3=15 4=7"},
	{"1,\"1,056\"\n2,\"12,000,000\"\n3,#N/A\n4,\n5,6", Options{}, "indexed: 1=1056 2=12000000 5=6"},
	{"1;1\u00a0056\n2;7\n3;8", Options{}, "indexed: 1=1056 2=7 3=8"},
	{"\x1b[31m0\x1b[0m 5 1", Options{}, "row: 0=0 1=5 2=1"},
	{
		"01100101110010100101\n01",
		Options{Start: new(int64(1)), Layout: Row},
		"row: 1=0 2=1 3=1 4=0 5=0 6=1 7=0 8=1 9=1 10=1 " +
			"11=0 12=0 13=1 14=0 15=1 16=0 17=0 18=1 19=0 20=1 21=0 22=1",
	},
	{"10000000 100000000 1000000000", Options{}, "row: 0=10000000 1=100000000 2=1000000000"},
	{"必胜：1 3 4 5 6 8 10 11\n必败：0 2 7 9", Options{},
		"indexed: 0=lose 1=win 2=lose 3=win 4=win 5=win 6=win 7=lose 8=win 9=lose 10=win 11=win"},
	{"\"1,5\"\n\"2,550\"\n\"3,7\"", Options{}, "indexed: 1=5 2=550 3=7"},
	{"1: Ann wins\n2: Ann wins\n3: Ben wins\n4: Ann wins", Options{}, "indexed: 1=ann wins 2=ann wins 3=ben wins 4=ann wins"},
	{"/*\n1 5\n2 0\n3 7\n4 1\n*/", Options{}, "indexed: 1=5 2=0 3=7 4=1"},
	{"0 B\n1 A\n2 A\n3 B", Options{}, "indexed: 0=lose 1=win 2=win 3=lose"},
	{"1 1/1\n2 14/8\n3 -22/9\n4 25 / 8\n5 $\\frac{19}{5}$", Options{}, "indexed: 1=1 2=7/4 3=-22/9 4=25/8 5=19/5"},
	{"998;4\n999;5\n1.000;7\n1.001;2", Options{}, "indexed: 998=4 999=5 1000=7 1001=2"},
	{"1;512\n2;1.024\n3;1.048.576", Options{}, "indexed: 1=512 2=1024 3=1048576"},
	{"lose[1]=no\nlose[2]=yes\nlose[3]=no", Options{Swap: true}, "indexed: 1=lose 2=win 3=lose"},
	{"lose[1]=0\nlose[2]=0\nlose[3]=1", Options{}, "indexed: 1=0 2=0 3=1"},
	{"1 必败: 0\n2 必败: 1\n3 必败: 0", Options{Swap: true}, "indexed: 1=win 2=lose 3=win"},
	{"lose[2]=1\nlose[4]=1\nlose[6]=1", Options{}, "losing: 2=lose 4=lose 6=lose"},
	{"lose[2]=true\nlose[4]=true\nlose[7]=true", Options{}, "losing: 2=lose 4=lose 7=lose"},
	{"lose[1]=0\nlose[2]=0\nlose[5]=0", Options{}, "winning: 1=win 2=win 5=win"},
	{"012\n120\n201", Options{Layout: Row}, "row: 0=12 1=120 2=201"},
	{"012\n120\n201", Options{Layout: Digits}, "digits: 0=0 1=1 2=2 3=1 4=2 5=0 6=2 7=0 8=1"},
	{"100\n101\n104", Options{}, "row: 0=100 1=101 2=104"},
	{"1\n11\n121", Options{Layout: Matrix}, "matrix: 0,0=1 1,0=1 1,1=1 2,0=1 2,1=2 2,2=1"},
	{"0 1 0 2 1 3 0 4 2 5", Options{Start: new(int64(1))}, "row: 1=0 2=1 3=0 4=2 5=1 6=3 7=0 8=4 9=2 10=5"},
	{"TH 1\nTT 3\nHH 0", Options{}, "boards: 0=1 1=2"},

	{"", Options{}, ErrNoValues.Error()},
	{"n,answer\n", Options{}, ErrNoValues.Error()},
	{
		"0 1 2 3 7",
		Options{Layout: Boards},
		`this table cannot be read as "boards"; --read-as takes losing, row, winning here`,
	},
	{"0 1 2", Options{Swap: true}, "--swap needs wins and losses, or 0 and 1; this table holds other values"},
	{
		"1: 4\n2: 5\n1: 6",
		Options{},
		`line 3: "1: 6" gives index 1 another value than line 1 does; keep one table to a file`,
	},
	{"1;5\n2;1.056\n3;8", Options{},
		`line 2: "2;1.056" holds a decimal, which has lost its exact value; print integers, or fractions such as 7/4`},
	{"0 1 0 1 0 1 0 1\nk=2\n0 1 2 0 1 2 0 1", Options{}, `line 2: "k=2" is not like the lines around it, ` +
		"so what they mean is in doubt; delete it, or put # before it"},
	{"TH\nH\n=1\nHT\nHH\n=2", Options{}, `line 2: "H" has a row of width 1 among rows of 2`},
	{
		"TH 1\nHT 2\nTT 4",
		Options{},
		`line 3: "TT 4" begins a board whose value is not the XOR of values of its T coins, ` +
			"given the boards before it; for such a game, write a rule file and run dabiao solve",
	},
}

func TestDoubtsAndMistakes(t *testing.T) {
	for _, test := range doubts {
		if got := outline(test.text, test.opts); got != test.want {
			t.Errorf("%q:\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestListsAndWords(t *testing.T) {
	list := func(n int, separator string) string {
		return loop(0, n%4, separator, 0, func(i int) string { return fmt.Sprint(n + i) })
	}
	word := func(n int, letters ...string) string {
		return strings.NewReplacer(letters...).Replace(fmt.Sprintf("%b", n+2)[1:])
	}
	for want, rows := range map[string][]func(int) string{
		"lists 7 8 9 10 = 0": {
			func(n int) string { return fmt.Sprint(list(n, " "), " : ", sg(n)) },
			func(n int) string { return fmt.Sprint("[", list(n, ", "), "] ", sg(n)) },
			func(n int) string { return fmt.Sprint("sg(", list(n, ","), ") = ", sg(n)) },
			func(n int) string { return fmt.Sprint(n%4+1, " ", list(n, " "), " -> ", sg(n)) },
		},
		"lists 7 8 9 10 = lose": {func(n int) string { return list(n, " ") + " " + wordFor(sg(n), "Alice/Bob") }},
		"words 001 = 0":         {func(n int) string { return fmt.Sprint(word(n), " ", sg(n)) }},
		"words aab = lose": {
			func(n int) string { return word(n, "0", "a", "1", "b") + ": " + wordFor(sg(n), "First/Second") },
			func(n int) string {
				return `s = "` + word(n, "0", "A", "1", "B") + `", ans = ` + wordFor(sg(n), "yes/no")
			},
		},
	} {
		for _, row := range rows {
			tables, err := Read(strings.NewReader("My table\n"+each(0, 39, row)), Options{})
			if err != nil || !tables[0].Keyed() {
				t.Errorf("%s: got %v, or another layout", row(7), err)
				continue
			}
			_, value, _ := strings.Cut(strings.Fields(describe(tables[0]))[7], "=")
			if got := fmt.Sprint(tables[0].Layout, " ", tables[0].Key(7), " = ", value); got != want {
				t.Errorf("%s: got %s, want %s", row(7), got, want)
			}
		}
	}
}

func TestAccount(t *testing.T) {
	tables, err := Read(strings.NewReader("My table\nn=1 先手必胜\nn=2 后手必胜\nn=3 ?\nn=4 先手必胜\ntime: 5 ms\n"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(tables[0].Shape, tables[0].Account)
	want := `each value with its index, as in "n=1 先手必胜" [3 values, with n = 1..4. ` +
		`"先手必胜" is a win for the player to move, and "后手必胜" a loss; --swap reverses that. ` +
		`Skipped line 1: "My table" Skipped line 4: "n=3 ?" Skipped line 6: "time: 5 ms"]` + "\n"
	if got != want {
		t.Errorf("\n got %swant %s", got, want)
	}
}

func TestAccountOfALabel(t *testing.T) {
	for text, want := range map[string]string{
		"1 必败: no\n2 必败: yes\n3 必败: no":          `As "必败" says, "yes" is a loss for the player to move, and "no" a win`,
		"1 必胜: no\n2 必胜: yes\n3 必胜: no":          `"yes" is a win for the player to move, and "no" a loss`,
		"n,is_losing\n1,0\n2,1\n3,0\n4,0":        `As "is_losing" says, 1 is a loss`,
		"Losing game\nsg[1]=0\nsg[2]=1\nsg[3]=0": "0 is taken to lose",
	} {
		tables, err := Read(strings.NewReader(text), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(tables[0].Account); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Any text gives an error, or tables whose indexes rise.
func FuzzRead(f *testing.F) {
	for i, format := range allFormats() {
		f.Add(format.text[:min(len(format.text), 150)], uint8(i))
	}
	for _, test := range doubts {
		f.Add(test.text, uint8(0))
	}
	layouts := []Layout{"", "", "", Indexed, Row, Digits, Matrix, Headed, Upper, Losing, "column-2"}
	f.Fuzz(func(t *testing.T, text string, layout uint8) {
		tables, err := Read(strings.NewReader(text), Options{Layout: layouts[int(layout)%len(layouts)]})
		if (err == nil) == (len(tables) == 0) {
			t.Fatalf("%d readings, and error %v", len(tables), err)
		}
		for _, table := range tables {
			for i := 1; i < len(table.Values); i++ {
				if slices.Compare(table.Index(i-1), table.Index(i)) >= 0 {
					t.Fatalf("out of order: %s", describe(table))
				}
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	const last = 1_000_000
	for name, text := range map[string]string{
		"row": loop(0, last, " ", 0, value("%d")), "block": loop(1, last, " ", 20, value("%d")),
		"indexed": each(0, last, both("sg[%d]=%d")), "words": each(0, last, said("n=%d %s", "First/Second")),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Read(strings.NewReader(text), Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
