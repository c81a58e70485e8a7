package draft

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// A helper of the library is every statement that binds its name, each with the comment above it. Helpers read no
// input and change nothing outside themselves: one that keeps a table does so through cache.
//
//go:embed library/*.star
var libraryFiles embed.FS

// hiddenPrefix marks a use of a built-in or a helper whose name the draft has taken for something else.
const hiddenPrefix = "builtin__"

type helper struct {
	text  string
	needs []string // the names that it reads from outside
}

var library = sync.OnceValue(func() map[string]*helper {
	helpers := map[string]*helper{}
	files, _ := fs.Glob(libraryFiles, "library/*.star")
	for _, file := range files {
		text, _ := libraryFiles.ReadFile(file)
		tree, err := resolved(string(text))
		if err != nil {
			panic(file + ": " + err.Error())
		}
		lines, from := slices.Collect(strings.Lines(string(text))), int32(0)
		for _, stmt := range tree.Stmts {
			to := syntax.End(stmt).Line
			if name := boundBy(stmt); name != "" {
				if helpers[name] == nil {
					helpers[name] = &helper{}
				}
				h := helpers[name]
				h.text = strings.TrimSpace(h.text + "\n" + strings.Join(lines[from:to], ""))
				h.needs = append(h.needs, namesWhere(stmt, func(scope resolve.Scope) bool { return scope >= resolve.Global })...)
			}
			from = to
		}
	}
	return helpers
})

var reserved = strings.Fields(`and as assert async await break class continue def del elif else except finally for from
	global if import in is lambda load nonlocal not or pass raise return try while with yield
	cache grundy misere moves outcome require wins`)

var builtins = sync.OnceValue(builtin.Names)

func isReserved(name string) bool {
	return slices.Contains(reserved, name) || starlark.Universe.Has(name) || builtins().Has(name) || library()[name] != nil
}

func boundBy(stmt syntax.Stmt) string {
	switch stmt := stmt.(type) {
	case *syntax.DefStmt:
		return stmt.Name.Name
	case *syntax.AssignStmt:
		if id, ok := stmt.LHS.(*syntax.Ident); ok {
			return id.Name
		}
	}
	return ""
}

// resolved parses a text, and takes every name that it does not bind for a built-in.
func resolved(source string) (*syntax.File, error) {
	tree, err := dialect.Options.Parse("draft", source, 0)
	if err != nil {
		return nil, err
	}
	return tree, resolve.File(tree, func(string) bool { return true }, starlark.Universe.Has)
}

func identsWhere(node syntax.Node, keep func(resolve.Scope) bool) (ids []*syntax.Ident) {
	syntax.Walk(node, func(node syntax.Node) bool {
		if id, ok := node.(*syntax.Ident); ok {
			if binding, ok := id.Binding.(*resolve.Binding); ok && keep(binding.Scope) {
				ids = append(ids, id)
			}
		}
		return true
	})
	return ids
}

func namesWhere(node syntax.Node, keep func(resolve.Scope) bool) (names []string) {
	for _, id := range identsWhere(node, keep) {
		names = append(names, id.Name)
	}
	return names
}

func isOwn(scope resolve.Scope) bool     { return scope <= resolve.Global }
func isForeign(scope resolve.Scope) bool { return scope > resolve.Global }

// namesIn returns the names that a text binds; or if it does not parse, all of its words.
func namesIn(source string) map[string]bool {
	words := identifier.FindAllString(source, -1)
	if tree, err := resolved(source); err == nil {
		words = namesWhere(tree, isOwn)
	}
	names := map[string]bool{}
	for _, word := range words {
		names[word] = true
	}
	return names
}

// Link returns a draft with the helpers of the library that it calls and does not define, after its docstring.
// A name of the draft's own that would hide what those need is changed.
func Link(source string) (string, error) {
	tree, err := resolved(source)
	if err != nil {
		return "", err
	}
	var texts []string
	needed, renamed := map[string]bool{}, map[*syntax.Ident]string{}
	var need func(name string)
	need = func(name string) {
		h, known := library()[name], needed[name]
		if needed[name] = true; h != nil && !known {
			for _, other := range h.needs {
				need(other)
			}
			texts = append(texts, h.text)
		}
	}
	hidden := map[string]bool{}
	for _, id := range identsWhere(tree, isForeign) {
		name, isHidden := strings.CutPrefix(id.Name, hiddenPrefix)
		if need(name); isHidden {
			renamed[id], hidden[name] = name, true
		}
	}
	own, globals := namesIn(source), namesWhere(tree, func(scope resolve.Scope) bool { return scope == resolve.Global })
	for _, id := range identsWhere(tree, isOwn) {
		if hidden[id.Name] || needed[id.Name] && slices.Contains(globals, id.Name) {
			renamed[id] = unused(id.Name, func(name string) bool { return own[name] || name == id.Name })
		}
	}
	return prepend(rename(source, renamed), texts)
}

func rename(source string, names map[*syntax.Ident]string) string {
	lines := slices.Collect(strings.Lines(source))
	var ids []*syntax.Ident
	for id := range names {
		ids = append(ids, id)
	}
	slices.SortFunc(ids, func(a, b *syntax.Ident) int { return int(b.NamePos.Col - a.NamePos.Col) })
	for _, id := range ids {
		line, col := []rune(lines[id.NamePos.Line-1]), id.NamePos.Col-1
		lines[id.NamePos.Line-1] = string(line[:col]) + names[id] + string(line[col:])[len(id.Name):]
	}
	return strings.Join(lines, "")
}

// prepend puts some statements at the top of a text, but below its docstring.
func prepend(source string, statements []string) (string, error) {
	tree, err := dialect.Options.Parse("draft", source, 0)
	if err != nil || len(statements) == 0 {
		return source, err
	}
	lines, doc := slices.Collect(strings.Lines(source)), int32(0)
	if len(tree.Stmts) > 0 {
		if first, ok := tree.Stmts[0].(*syntax.ExprStmt); ok {
			if literal, ok := first.X.(*syntax.Literal); ok {
				doc = literal.TokenPos.Line + int32(strings.Count(literal.Raw, "\n"))
			}
		}
	}
	parts := slices.Concat([]string{strings.TrimSpace(strings.Join(lines[:doc], ""))}, statements)
	parts = append(parts, strings.TrimSpace(strings.Join(lines[doc:], "")))
	return strings.TrimSpace(strings.Join(parts, "\n\n")) + "\n", nil
}

// IsHelper reports whether the library defines a name.
func IsHelper(name string) bool { return library()[name] != nil }
