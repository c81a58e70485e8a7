package story

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func TestParseLocale(t *testing.T) {
	for _, test := range []struct {
		name  string
		want  Locale
		known bool
	}{
		{"zh", Chinese, true},
		{"zh-CN", Chinese, true},
		{"ZH_cn.UTF-8", Chinese, true},
		{"zh-Hans-CN", Chinese, true},
		{"en_GB", English, true},
		{"zha", English, false},
		{"C", English, false},
		{"", English, false},
	} {
		if got, known := ParseLocale(test.name); got != test.want || known != test.known {
			t.Errorf("ParseLocale(%q) = %v, %v", test.name, got, known)
		}
	}
}

func TestPhraseInLocale(t *testing.T) {
	if got := Say("Evidence").In(Chinese); got != "依据" {
		t.Errorf("translated phrase = %q", got)
	}
	if got := Say("%s untold", "100%").In(Chinese); got != "100% untold" {
		t.Errorf("phrase without a translation = %q", got)
	}
}

func TestEveryPhraseIsTranslated(t *testing.T) {
	said := formatsInSource(t)
	for format, place := range said {
		if _, ok := translations()[format]; !ok && format != "%s" {
			t.Errorf("%s: no translation in internal/show/story/zh of\n%s", place, format)
		}
	}
	for format := range translations() {
		if _, ok := said[format]; !ok {
			t.Errorf("internal/show/story/zh translates a phrase that nothing says:\n%s", format)
		}
	}
}

func TestTranslationsUseEveryArgument(t *testing.T) {
	for name, lines := range catalogLines() {
		if len(lines)%2 != 0 {
			t.Fatalf("%s: a format lacks its translation", name)
		}
		for i := 0; i < len(lines); i += 2 {
			if translations()[lines[i]] != lines[i+1] {
				t.Errorf("%s: %q is translated in two ways", name, lines[i])
			}
			phrase := Phrase{Format: lines[i]}
			for n := range strings.Count(phrase.Format, "%s") {
				phrase.Args = append(phrase.Args, "<"+strconv.Itoa(n)+">")
			}
			told := phrase.In(Chinese)
			for _, arg := range phrase.Args {
				if !strings.Contains(told, arg) {
					t.Errorf("%s: %q leaves out argument %s", name, told, arg)
				}
			}
			if strings.Contains(told+phrase.String(), "%!") {
				t.Errorf("%s: bad verb in %q or %q", name, told, phrase)
			}
		}
	}
}

// formatsInSource returns the format of every call of Say in the module, tests aside, with one place of each.
func formatsInSource(t *testing.T) map[string]token.Position {
	formats := map[string]token.Position{}
	files := token.NewFileSet()
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && isSay(call.Fun) {
				place := files.Position(call.Pos())
				if format, ok := stringConstant(call.Args[0]); ok {
					formats[format] = place
				} else {
					t.Errorf("%s: the format of Say is not a string literal", place)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return formats
}

func isSay(function ast.Expr) bool {
	if selector, ok := function.(*ast.SelectorExpr); ok {
		function = selector.Sel
	}
	name, ok := function.(*ast.Ident)
	return ok && name.Name == "Say"
}

// stringConstant returns the value of a string literal, or of several joined by +.
func stringConstant(expr ast.Expr) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := stringConstant(expr.X)
		right, rightOK := stringConstant(expr.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

// translations returns the Chinese of each format, as the last catalog by name gives it.
var translations = sync.OnceValue(func() map[string]string {
	all, files := map[string]string{}, catalogLines()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for pair := range slices.Chunk(files[name], 2) {
			all[pair[0]] = pair[len(pair)-1]
		}
	}
	return all
})
