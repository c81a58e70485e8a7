package story

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTranslate(t *testing.T) {
	for _, c := range []struct {
		catalog       Catalog
		english, want string
	}{
		{Laws, "otherwise lose iff n % 3 == 0", "其余局面中，必败态当且仅当 n % 3 == 0"},
		{Laws, "answer = a[n], where a starts from a[0] with 0, 1, and then a[i] = a[i - 1]  (mod 7)",
			"答案 = a[n]，其中数列 a 从 a[0] 起是 0, 1，之后 a[i] = a[i - 1]  (mod 7)"},
		{Laws, `print("a"); print("b")`, `print("a"); print("b")`},
		{Descriptions, "From one heap, take 1 and leave nothing; or take 3 and leave two heaps.",
			"每步任选一堆石子，取走 1 个，恰好取完；或者取走 3 个，把剩下的分成两堆。"},
		{Descriptions, "From one heap, take some, where you like.", "From one heap, take some, where you like."},
		{Messages, "b.star:3: x is not defined (did you mean xs?)", "b.star:3: x 未定义（是不是想写 xs？）"},
		{Messages, "a.star:4: floored division by zero (in moves(0))", "a.star:4: 除数为 0（发生在 moves(0) 中）"},
		{Messages, `standard input: line 2: case 1: pile 3 should be an integer, not "the input is empty"`,
			`标准输入：第 2 行：第 1 组数据：第 3 堆 应为整数，却是 "the input is empty"`},
		{Messages, "a.star:1: what: the rules print; 100%d", "a.star:1: what: the rules print; 100%d"},
	} {
		if got := c.catalog.Translate(c.english, Chinese); got != c.want {
			t.Errorf("%s\nbecomes %s\n   want %s", c.english, got, c.want)
		}
		if got := c.catalog.Translate(c.english, English); got != c.english {
			t.Errorf("in English, %s becomes %s", c.english, got)
		}
	}
	if dict := strings.Repeat(`1: 2; `, 5000); Messages.Translate(dict, Chinese) != dict {
		t.Error("a long text without words should stay as it is")
	}
	if got := Say("%s", errors.New("the input is empty")).In(Chinese); got != "输入为空" {
		t.Errorf("an error within a phrase becomes %s", got)
	}
}

// Each format, filled in, must come out as its own translation, and not as that of a looser one.
func TestEachFormatGivesItsOwnTranslation(t *testing.T) {
	for catalog, all := range patterns() {
		for _, p := range all {
			english, args := p.pieces[0], []any{}
			for i, hole := range p.holes {
				filling := fmt.Sprint(700 + i)
				if hole == 'q' {
					filling = `"` + filling + `"`
				}
				english, args = english+filling+p.pieces[i+1], append(args, filling)
			}
			want := fmt.Sprintf(p.chinese, args...)
			if strings.Contains(want, "%!") || slices.ContainsFunc(args, func(arg any) bool { return !strings.Contains(want, arg.(string)) }) {
				t.Errorf("%s does not take each argument: %s", p.chinese, want)
			} else if got := catalog.Translate(english, Chinese); p.hasWord && (got != want || got == english) {
				t.Errorf("%s\nbecomes %s\n   want %s", english, got, want)
			}
		}
	}
}

var (
	// In these packages, every sentence is for the user.
	speaksToUsers = regexp.MustCompile(
		`^internal/(answer|cli|problem|stress|table|task|textfile|rules(/(builtin|dialect|locate|script))?/\w+\.go$)`)
	// The errors of these are for programmers, or only end a search.
	speaksToNoUser = regexp.MustCompile(
		`^(bench/|\w+\.go$|internal/(law|find|verify/proof|rules/backend|emit/emittest|solve/(counting|draft|inner))/)`)

	makesMessage = regexp.MustCompile(`^(New|[eE]rrorf|errorAt|failf?|invalid|Refuse|unsupported|defect|[nN]ote|What|Reason)$`)
	takesNoProse = regexp.MustCompile(`^(Say|MustCompile|Fields|FieldsSeq|HasPrefix|newReader|Use|Example|Short|\w*Var\w*)$`)

	notMessage = regexp.MustCompile(`\n|^dabiao \w+ %s`) // help, and commands to type

	anyVerb    = regexp.MustCompile(`%(\[\d\])?[#+]?[\d.]*[a-zA-Z]|\$1`)
	outerHoles = regexp.MustCompile(`^%s: | %s$`) // the rest is put together with a frame, or completed in the catalog
	twoWords   = regexp.MustCompile(`[A-Za-z]+[,;]? (7 )?[a-z]+`)
	someWords  = regexp.MustCompile(`[a-z]{2} \S|\S [a-z]{2}`)
	sentence   = regexp.MustCompile(`\b[a-z]+,? [a-z]+,? [a-z]+\b|%s [a-z]+ [a-z]+\b|\b[a-z]+ [a-z]+ %s`)
)

// outline makes all holes alike, and all white space.
func outline(format string) string {
	return strings.Join(strings.Fields(anyVerb.ReplaceAllString(strings.ReplaceAll(format, "%%", "% "), "%s")), " ")
}

// A text of the source must be a piece of some format, or else be put together from formats.
func TestEveryMessageIsTranslated(t *testing.T) {
	var formats, translations string
	for _, e := range entries("zh/*/*.txt") {
		formats, translations = formats+outline(e.english)+"\n", translations+e.chinese+"\n"
	}
	isEnglish := func(words string) bool { return !strings.Contains(translations, words) } // and is not code
	said := messagesInSource(t)
	for _, text := range slices.Sorted(maps.Keys(said)) {
		filled := anyVerb.ReplaceAllString(strings.NewReplacer("%q", `"7"`, "%%", "%").Replace(text), "7")
		told := Messages.Translate(filled, Chinese)
		if !strings.Contains(formats, outerHoles.ReplaceAllString(outline(text), "")) && slices.ContainsFunc(twoWords.FindAllString(told, -1), isEnglish) {
			t.Errorf("%s: no translation in internal/show/story/zh/messages of\n%s", said[text], text)
		}
	}
}

// messagesInSource returns the texts that errors and notes are made of, with one place of each.
// Help is left to a test of package cli, which runs it.
func messagesInSource(t *testing.T) map[string]token.Position {
	files, err := sourceFiles()
	if err != nil {
		t.Fatal(err)
	}
	messages := map[string]token.Position{}
	for path, file := range files {
		if speaksToNoUser.MatchString(path) || !strings.HasPrefix(path, "internal/") {
			continue
		}
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			expr, _ := node.(ast.Expr)
			text, isText := stringConstant(expr)
			if !isText {
				return !takesNoProse.MatchString(nameOf(node))
			}
			taker := takerOf(stack)
			isMessage := makesMessage.MatchString(nameOf(taker)) && someWords.MatchString(text) ||
				speaksToUsers.MatchString(path) && sentence.MatchString(outline(text)) && !isPattern(node, taker)
			if isMessage && !notMessage.MatchString(text) {
				messages[text] = places.Position(node.Pos())
			}
			return false
		})
	}
	return messages
}

// takerOf returns the innermost of the nodes around a text that does more than add to it.
func takerOf(stack []ast.Node) ast.Node {
	for _, node := range slices.Backward(stack) {
		if _, joins := node.(*ast.BinaryExpr); !joins && nameOf(node) != "Sprintf" {
			return node
		}
	}
	return nil
}

// isPattern reports whether a text is what a hint looks for in an error of Starlark's.
func isPattern(text, taker ast.Node) bool {
	return nameOf(taker) == "newHint" && taker.(*ast.CallExpr).Args[0] == text
}

// nameOf returns the name of the function that a node calls, or of the field that it sets.
func nameOf(node ast.Node) string {
	switch node := node.(type) {
	case *ast.CallExpr:
		return calledName(node)
	case *ast.KeyValueExpr:
		return fmt.Sprint(node.Key)
	}
	return ""
}
