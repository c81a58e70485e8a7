package native

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/rules/ir"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// The library is written in the syntax of Starlark, and works as templates do in C++:
//
//   - A function is compiled for the shapes of its arguments, in the place of its call. One that begins with
//     subroutine() is compiled once for each set of shapes.
//   - A call f(x) goes to list_f if x is a list and there is such a function, and likewise for the other kinds.
//   - What is known while compiling is settled then, so a way that is not taken need make no sense.
//   - A loop or a comprehension over a tuple is unrolled, and a loop over a function takes what that emits.
//   - xs[i] is not checked, and check gives up. intrinsics.go has the other functions that are built in.
//
//go:embed library
var libraryFiles embed.FS

// A template is a function of the library.
type template struct {
	*syntax.DefStmt
	subroutine, emits bool
	bindings          map[string]int // how often each name is bound
}

type library struct {
	templates map[string]*template
	constants map[string]syntax.Expr
}

var theLibrary = sync.OnceValue(func() *library {
	l := &library{map[string]*template{}, map[string]syntax.Expr{}}
	files, _ := libraryFiles.ReadDir("library")
	for _, file := range files {
		text, _ := libraryFiles.ReadFile("library/" + file.Name())
		tree, err := dialect.Options.Parse(file.Name(), text, 0)
		if err != nil {
			panic(err)
		}
		for _, stmt := range tree.Stmts {
			if def, ok := stmt.(*syntax.DefStmt); ok {
				l.templates[def.Name.Name] = newTemplate(def)
			} else {
				constant := stmt.(*syntax.AssignStmt)
				l.constants[nameOf(constant.LHS)] = constant.RHS
			}
		}
	}
	return l
})

func newTemplate(def *syntax.DefStmt) *template {
	t := &template{DefStmt: def, bindings: map[string]int{}}
	for _, param := range def.Params {
		t.bindings[paramOf(param)]++
	}
	syntax.Walk(def, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			for _, target := range append(dialect.Unpacked(node.LHS), node.LHS) {
				t.bindings[nameOf(target)]++
			}
		case *syntax.Ident:
			t.subroutine, t.emits = t.subroutine || node.Name == "subroutine", t.emits || node.Name == "emit"
		}
		return true
	})
	return t
}

func nameOf(e syntax.Expr) string {
	if id, ok := e.(*syntax.Ident); ok {
		return id.Name
	}
	return ""
}

func paramOf(param syntax.Expr) string {
	if name, _ := typed.Keyword(param); name != nil {
		return name.Name
	}
	return nameOf(param)
}

var prefixes = map[typed.Kind]string{
	typed.Int: "int_", typed.Bool: "int_", typed.Ending: "int_", typed.Str: "str_", typed.Tuple: "tuple_",
	typed.List: "list_", typed.Split: "list_", typed.Set: "set_ dict_", typed.Dict: "dict_", typed.Any: "any_",
}

// find returns the function that takes those arguments, or nil.
func (l *library) find(name string, args []value) *template {
	var choices []string
	if len(args) > 0 {
		choices = strings.Fields(prefixes[args[0].kind])
	}
	for _, prefix := range append(choices, "") {
		if t := l.templates[prefix+name]; t != nil && len(args) <= len(t.Params) {
			return t
		}
	}
	return nil
}

// use calls a function of the library.
func (r *routine) use(name string, args ...value) value { return r.stream(name, args, nil) }

// stream is use for a function that may emit.
func (r *routine) stream(name string, args []value, emit func(value)) value {
	t := theLibrary().find(name, args)
	switch {
	case t == nil && len(args) > 0:
		panic(defect(fmt.Sprintf("%s of a %v", name, typed.Type{Kind: args[0].kind})))
	case t == nil:
		panic(defect(name))
	case !t.subroutine:
		return r.expand(t, args, emit)
	}
	return r.subroutine(fmt.Sprint(t.Name.Name, tuple(args...).name), 0, nil, args, func(r *routine, params []value) value {
		return r.expand(t, params, nil)
	})
}

// A callee is a function that is compiled apart.
type callee struct {
	ir.Func
	of     *typed.Func // or nil for the library
	result *shape      // nil until the first return has been compiled
}

// subroutine calls the function that write compiles, if it has not yet done so for that key.
func (r *routine) subroutine(key any, line int, result *shape, args []value, write func(*routine, []value) value) value {
	f := r.callees[key]
	if f == nil {
		f = &callee{result: result}
		r.callees[key] = f
		inner := r.newRoutine()
		inner.callee, inner.line = f, line
		params := each(args, func(arg value) value { return inner.fresh(arg.shape, false) })
		given := inner.fixed(write(inner, params))
		copied := value{given.shape, each(given.words, inner.temp)}
		f.Params, f.Results, f.Body, f.result = varsOf(tuple(params...)), varsOf(copied), inner.out, given.shape
	}
	returned := nothing
	if f.result != nil {
		returned = r.fresh(f.result, false)
	}
	words := tuple(args...).words
	if max(len(words), len(returned.words)) > amd64.MostPassed {
		panic(defect("so many values in one call"))
	}
	r.emit(&ir.Stmt{Verb: ir.Call, Func: &f.Func, Args: words, Results: varsOf(returned)})
	return returned
}
