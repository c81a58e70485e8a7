package translate

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/rules/typed"
)

// cppKeywords are the language's own words, and the macros in lower case of the headers that the runtime includes.
const cppKeywords = `alignas alignof and_eq asm auto bitand bitor bool case catch char char8_t char16_t char32_t class
	co_await co_return co_yield compl concept const const_cast consteval constexpr constinit decltype default delete do
	double dynamic_cast enum explicit export extern false float friend goto inline int long mutable namespace new
	noexcept not_eq nullptr operator or_eq private protected public register reinterpret_cast requires short signed
	sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid
	typename typeof union unsigned using virtual void volatile wchar_t xor xor_eq
	alloca assert errno i386 linux major makedev math_errhandling minor offsetof sched_priority stderr stdin stdout
	unix environ be16toh be32toh be64toh htobe16 htobe32 htobe64 htole16 htole32 htole64 le16toh le32toh le64toh
	issubnormal strdupa strndupa va_arg va_copy va_end va_start`

var cppLibrary = sync.OnceValue(func() *library {
	return newLibrary("//", cppKeywords, "integers.txt", "values.txt", "lists.txt", "text.txt", "search.txt")
})

// A cppWriter prints a typed program.
type cppWriter struct {
	*typed.Outline
	program   *typed.Program
	wide      bool
	funcNames map[*typed.Func]string
	varNames  map[*typed.Var]string
	visible   []*typed.Var // in the function in hand, with the globals that it uses
}

func cpp(o *typed.Outline, wide bool) string {
	w := &cppWriter{Outline: o, program: typed.Check(o), wide: wide || o.PassesInt64(), varNames: map[*typed.Var]string{}}
	var globals, prototypes string
	for _, v := range w.program.Globals {
		if w.name(v); v.Value != nil {
			globals += fmt.Sprintf("const Int %s = %s;\n", w.varNames[v], cppNumber(v.Value).text)
		} else {
			globals += cppType(v.Type()) + " " + w.varNames[v] + ";\n"
		}
	}
	funcs := w.distinctFuncs()
	definitions := each(funcs, w.function)
	for i, f := range funcs {
		mentioned := regexp.MustCompile(w.funcNames[f] + `\b`)
		if f == w.program.Moves || slices.ContainsFunc(definitions[:i], mentioned.MatchString) {
			prototypes += fmt.Sprintf("%s %s(%s);\n", cppType(f.Result()), w.funcNames[f], commas(each(f.Params, varType)))
		}
	}
	tables := strings.Join(each(funcs, w.table), "")
	body := join(slices.Concat([]string{globals, prototypes + tables}, definitions, []string{w.function(w.program.Main)})...)
	start := "solution::solve()"
	if o.Recursive() || w.program.Moves != nil {
		start = "run_deep(solution::solve)"
	}
	code := join(undefine(body), "namespace solution {", body, "}  // namespace solution", "int main() { "+start+"; }")
	return join(cppLibrary().link(code, "always", map[bool]string{true: "wide", false: "narrow"}[w.wide]))
}

// undefine frees the file's names in capitals, any of which may be a macro on some system.
func undefine(code string) (lines string) {
	names := ownName.FindAllString(code, -1)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if plain := name[len(ownMark):]; len(plain) > 1 && unicode.IsUpper(rune(plain[0])) {
			lines += "#undef " + name + "\n"
		}
	}
	return lines
}

// cppName returns a name in ASCII that the compiler does not keep for itself.
func cppName(name string) string {
	var plain strings.Builder
	for i, r := range name {
		switch {
		case r > unicode.MaxASCII:
			fmt.Fprintf(&plain, "u%x", r)
		case i == 0 && r == '_' && name != "_":
			plain.WriteString("v_")
		default:
			plain.WriteRune(r)
		}
	}
	return own(plain.String())
}

func numbered(name string, taken func(string) bool) string {
	free := cppName(name)
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s_%d", cppName(name), n)
	}
	return free
}

// name gives a variable a name that hides nothing, and makes it visible.
func (w *cppWriter) name(v *typed.Var) string {
	w.varNames[v] = numbered(v.Name, func(name string) bool {
		return slices.ContainsFunc(w.visible, func(other *typed.Var) bool { return w.varNames[other] == name }) ||
			slices.ContainsFunc(w.program.Funcs, func(f *typed.Func) bool { return w.funcNames[f] == name || w.tableName(f) == name })
	})
	w.visible = append(w.visible, v)
	return w.varNames[v]
}

// distinctFuncs names the functions, and returns one of each group that is written alike. It begins with one name for
// all copies of a def, and tells them apart until their texts agree.
func (w *cppWriter) distinctFuncs() (distinct []*typed.Func) {
	texts := map[*typed.Func]string{}
	for before := -1; before < len(distinct); {
		before, distinct = len(distinct), nil
		names, taken := map[[2]string]string{}, map[string]bool{}
		for _, v := range w.program.Globals {
			taken[w.varNames[v]] = true
		}
		named := map[*typed.Func]string{}
		for _, f := range w.program.Funcs {
			key := [2]string{fmt.Sprint(f.Name, f == w.program.Moves), texts[f]}
			if names[key] == "" {
				names[key] = numbered(f.Name, func(name string) bool { return taken[name] })
				taken[names[key]], distinct = true, append(distinct, f)
			}
			named[f] = names[key]
		}
		w.funcNames = maps.Clone(named)
		for _, f := range w.program.Funcs {
			texts[f] = w.function(f)
		}
	}
	return distinct
}

func (w *cppWriter) tableName(f *typed.Func) string {
	switch {
	case f == w.program.Moves:
		return "game"
	case f.Cached:
		return "memo_" + strings.TrimPrefix(cppName(f.Name), ownMark)
	}
	return ""
}

// table declares what remembers the results of a function, if anything does.
func (w *cppWriter) table(f *typed.Func) string {
	if w.tableName(f) == "" {
		return ""
	}
	key, width := "Tuple<"+commas(each(f.Params, varType))+">", 0
	if len(f.Params) == 1 {
		key = varType(f.Params[0])
	}
	keys := "Table<" + key + ">"
	for _, param := range f.Params {
		width += integersIn(param.Type())
	}
	if width > 0 && width <= widestGrid && !w.wide {
		keys = fmt.Sprintf("Grid<%s, %d>", key, width)
	}
	if f.Cached {
		return fmt.Sprintf("Memo<%s, %s> %s;\n", keys, cppType(f.Result()), w.tableName(f))
	}
	args := []string{"state"}
	for i := range f.Params {
		if len(f.Params) > 1 {
			args = append(args[:i], fmt.Sprintf("get<%d>(state)", i))
		}
	}
	return fmt.Sprintf("%s<%s> game([](const %s& state) { return %s(%s); });\n",
		searchClass(w.Outline), keys, key, w.funcNames[f], commas(args))
}

// widestGrid is the most integers in a key that may index an array. A box of more sides is too large or too empty.
const widestGrid = 12

// integersIn counts the integers of which a type consists. For a type of no fixed size it gives too many.
func integersIn(t typed.Type) (count int) {
	switch t.Kind {
	case typed.Int, typed.Bool, typed.Ending:
		return 1
	case typed.Tuple:
		for _, item := range t.Parts() {
			count += integersIn(item)
		}
		return count
	}
	return widestGrid + 1
}

func (w *cppWriter) function(f *typed.Func) string {
	w.visible = nil
	see := func(v *typed.Var) {
		if slices.Contains(w.program.Globals, v) {
			w.visible = append(w.visible, v)
		}
	}
	typed.Walk(f.Body, func(s *typed.Stmt) { see(s.Var) }, func(e *typed.Expr) { see(e.Var) })
	params, body := w.signature(f)
	name := w.funcNames[f]
	if f == w.program.Main {
		name = "solve"
	}
	if f.Cached {
		names := each(f.Params, func(v *typed.Var) string { return w.varNames[v] })
		for _, param := range slices.Backward(f.Params) {
			if param.Type().Holds(typed.List, typed.Any) {
				body = fmt.Sprintf("%s = frozen(%[1]s);\n", w.varNames[param]) + body
			}
		}
		key := commas(names)
		if len(names) != 1 {
			key = "{" + key + "}"
		}
		body = fmt.Sprintf("return %s(%s, [&]() -> %s %s);\n", w.tableName(f), key, cppType(f.Result()), braces(body))
	}
	return fmt.Sprintf("%s%s %s(%s) %s", emit.Comment("//", f.Remarks), cppType(f.Result()), name, params, braces(body))
}

// signature returns the parameters and the statements of a function or a closure.
func (w *cppWriter) signature(f *typed.Func) (params, body string) {
	outer := len(w.visible)
	params = commas(each(f.Params, func(v *typed.Var) string { return varType(v) + " " + w.name(v) }))
	body = w.block(f.Body)
	w.visible = w.visible[:outer]
	return params, body
}

func braces(body string) string { return "{\n" + indent(body) + "}" }

func varType(v *typed.Var) string { return cppType(v.Type()) }

func cppType(t typed.Type) string {
	parts := each(t.Parts(), cppType)
	name := strings.Fields("Any void Int bool Str Ending Tuple List Set Dict Split function Any")[t.Kind]
	switch last := len(parts) - 1; {
	case t.Kind == typed.Function:
		return fmt.Sprintf("function<%s(%s)>", parts[last], commas(parts[:last]))
	case last >= 0:
		return name + "<" + commas(parts) + ">"
	}
	return name
}
