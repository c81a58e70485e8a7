package story

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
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
	for _, e := range entries("zh/*.txt") {
		if e.english == e.chinese {
			t.Errorf("%s: %q lacks its translation", e.file, e.english)
		} else if translations()[e.english] != e.chinese {
			t.Errorf("%s: %q is translated in two ways", e.file, e.english)
		}
		phrase := Phrase{Format: e.english}
		for n := range strings.Count(phrase.Format, "%s") {
			phrase.Args = append(phrase.Args, "<"+strconv.Itoa(n)+">")
		}
		told := phrase.In(Chinese)
		for _, arg := range phrase.Args {
			if !strings.Contains(told, arg) {
				t.Errorf("%s: %q leaves out argument %s", e.file, told, arg)
			}
		}
		if strings.Contains(told+phrase.String(), "%!") {
			t.Errorf("%s: bad verb in %q or %q", e.file, told, phrase)
		}
	}
}

var places = token.NewFileSet()

// sourceFiles returns the module's files, tests aside, by their paths within it.
var sourceFiles = sync.OnceValues(func() (map[string]*ast.File, error) {
	const root = "../../.."
	files := map[string]*ast.File{}
	return files, fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, "node_modules") {
			return fs.SkipDir
		} else if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			files[path], err = parser.ParseFile(places, filepath.Join(root, path), nil, parser.SkipObjectResolution)
		}
		return err
	})
})

// formatsInSource returns the format of every call of Say in the module, with one place of each.
func formatsInSource(t *testing.T) map[string]token.Position {
	files, err := sourceFiles()
	if err != nil {
		t.Fatal(err)
	}
	formats := map[string]token.Position{}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && calledName(call) == "Say" {
				place := places.Position(call.Pos())
				if format, ok := stringConstant(call.Args[0]); ok {
					formats[format] = place
				} else {
					t.Errorf("%s: the format of Say is not a string literal", place)
				}
			}
		}
	}
	return formats
}

func calledName(call *ast.CallExpr) string {
	switch function := call.Fun.(type) {
	case *ast.SelectorExpr:
		return function.Sel.Name
	case *ast.Ident:
		return function.Name
	}
	return ""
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
	all := map[string]string{}
	for _, e := range entries("zh/*.txt") {
		all[e.english] = e.chinese
	}
	return all
})
