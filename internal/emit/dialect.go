package emit

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dabiao/dabiao/internal/law"
)

// A dialect is the spelling of one language. Its strings are formats, whose arguments are named beside them.
type dialect struct {
	lang                Lang
	indent, commentMark string
	types               map[width]string // none where the language has one kind of integer
	listType, parameter string           // the type of an item; a type and a name
	function            string           // the result's type, the name, the parameters

	terminator, open, close string
	declare, reserve        string // a type, a name, a value
	global                  string // a name, a table
	when, orWhen, otherwise string // a condition
	forever, increment      string
	forEach                 string // a type, a name, a list
	forRange                string // a name, from, to
	newList, push           string // a type and a name; a name and an item
	assignAll               string // names, values

	choice, member    string // a condition and two values; a value and items. Empty where the language has none
	length, listOf    string
	longText          string
	textBreak         string
	widen, narrowDown string
	truths            map[bool]string
	symbols           map[law.Op]string // where they differ from Python's
	wideMethods       map[law.Op]string // of math/big
	quote             func(string) string

	helpers []helper
	imports map[string]string // what to import for each identifier
	main    string
}

var dialects = sync.OnceValue(func() map[Lang]*dialect {
	return map[Lang]*dialect{CPP: cppDialect.loaded(), Python: pythonDialect.loaded(), Go: goDialect.loaded()}
})

var cSymbols = map[law.Op]string{law.Div: "/", law.And: "&&", law.Or: "||", law.Not: "!"}

var cppDialect = dialect{
	lang: CPP, indent: "    ", commentMark: "//",
	types:    map[width]string{small: "ll", narrow: "ll", wide: "wide", truth: "bool"},
	listType: "vector<%s>", parameter: "%s %s", function: "%s %s(%s)",
	terminator: ";", open: " {", close: "}",
	declare: "%s %s = %s", reserve: "%s %s", global: "const vector<ll> %s = %s;",
	when: "if (%s)", orWhen: "else if (%s)", otherwise: "else", forever: "while (true)", increment: "%s++",
	forEach: "for (%s %s : %s)", forRange: "for (ll %[1]s = %[2]s; %[1]s < %[3]s; %[1]s++)",
	newList: "%s %s", push: "%s.push_back(%s)", assignAll: "tie(%s) = make_tuple(%s)",
	choice: "%s ? %s : %s", length: "ll(%s.size())", listOf: "{%s}",
	longText: "\n\"%s\"", textBreak: "\"\n\"", widen: "wide(%s)", narrowDown: "ll(%s)",
	truths: map[bool]string{true: "true", false: "false"}, symbols: cSymbols, quote: quoteBytes,
}

var pythonDialect = dialect{
	lang: Python, indent: "    ", commentMark: "#",
	listType: "%s", parameter: "%[2]s", function: "def %[2]s(%[3]s)", open: ":",
	declare: "%[2]s = %[3]s", global: "%s = %s",
	when: "if %s", orWhen: "elif %s", otherwise: "else", forever: "while True", increment: "%s += 1",
	forEach: "for %[2]s in %[3]s", forRange: "for %s in range(%s, %s)",
	newList: "%[2]s = []", push: "%s.append(%s)", assignAll: "%s = %s",
	choice: "%[2]s if %[1]s else %[3]s", member: "%s in (%s)", length: "len(%s)", listOf: "[%s]",
	longText: "\"\"\"\n%s\"\"\"", textBreak: "\n",
	truths: map[bool]string{true: "True", false: "False"}, symbols: map[law.Op]string{law.Not: "not "},
	quote: quoteRunes,
}

var goDialect = dialect{
	lang: Go, indent: "\t", commentMark: "//",
	types:    map[width]string{small: "int", narrow: "int", wide: "*big.Int", truth: "bool"},
	listType: "[]%s", parameter: "%[2]s %[1]s", function: "func %[2]s(%[3]s) %[1]s", open: " {", close: "}",
	declare: "%[2]s := %[3]s", reserve: "var %[2]s %[1]s", global: "var %s = %s",
	when: "if %s", orWhen: "else if %s", otherwise: "else", forever: "for", increment: "%s++",
	forEach: "for _, %[2]s := range %[3]s", forRange: "for %[1]s := %[2]s; %[1]s < %[3]s; %[1]s++",
	newList: "var %[2]s %[1]s", push: "%[1]s = append(%[1]s, %[2]s)", assignAll: "%s = %s",
	length: "len(%s)", listOf: "[]int{%s}",
	longText: "`\n%s`", textBreak: "\n", widen: "big.NewInt(int64(%s))", narrowDown: "int(%s.Int64())",
	truths: map[bool]string{true: "true", false: "false"}, symbols: cSymbols, quote: quoteRunes,
	wideMethods: map[law.Op]string{
		law.Add: "Add", law.Sub: "Sub", law.Mul: "Mul", law.Div: "Quo", law.Mod: "Rem",
		law.BitAnd: "And", law.BitOr: "Or", law.BitXor: "Xor",
	},
}

func quoteRunes(text string) string { return strconv.QuoteToASCII(strings.ToValidUTF8(text, "?")) }

// quoteBytes writes a C++ string that means the same bytes under any code page, and holds no trigraph.
func quoteBytes(text string) string {
	quoted := `"`
	for _, b := range []byte(text) {
		switch {
		case b == '"' || b == '\\' || b == '?' && strings.HasSuffix(quoted, "?"):
			quoted += `\` + string(rune(b))
		case b < ' ' || b > '~':
			quoted += fmt.Sprintf(`\%03o`, b)
		default:
			quoted += string(rune(b))
		}
	}
	return quoted + `"`
}

//go:embed runtime/*.txt
var runtimeFiles embed.FS

// A helper is a definition that a program gets if it names it. Of several with one name, the first whose condition
// holds is taken.
type helper struct{ name, condition, text string }

// loaded reads the dialect's file in runtime/. Each part starts with a line "--- NAME" or "--- NAME CONDITION".
// A part marked "generic" also gives NAME_wide, with wide in place of ll.
func (d dialect) loaded() *dialect {
	data, err := runtimeFiles.ReadFile("runtime/" + string(d.lang) + ".txt")
	if err != nil {
		panic(err) // the files are built in
	}
	var generic []string
	for _, part := range strings.Split("\n"+strings.ReplaceAll(string(data), "\r", ""), "\n--- ")[1:] {
		heading, text, _ := strings.Cut(part, "\n")
		name, condition, _ := strings.Cut(heading, " ")
		switch text = strings.TrimSpace(text); {
		case name == "main":
			d.main = text
		case name == "imports":
			d.imports = readImports(text)
		case condition == "generic":
			generic = append(generic, name)
			widened := regexp.MustCompile(`\b(`+strings.Join(generic, "|")+`)\(`).ReplaceAllString(text, "${1}_wide(")
			widened = regexp.MustCompile(`\bll\b`).ReplaceAllString(widened, "wide")
			d.helpers = append(d.helpers, helper{name, "", text}, helper{name + "_wide", "", widened})
		default:
			d.helpers = append(d.helpers, helper{name, condition, text})
		}
	}
	return &d
}

// readImports reads lines such as "sort swap: #include <algorithm>".
func readImports(text string) map[string]string {
	imports := map[string]string{}
	for line := range strings.Lines(text) {
		names, what, _ := strings.Cut(strings.TrimSpace(line), ": ")
		for name := range strings.FieldsSeq(names) {
			imports[name] = what
		}
	}
	return imports
}

// tokens matches an identifier, with the dot that follows it; or else something to pass over: a string or a comment.
var tokens = regexp.MustCompile("(?s)\"\"\".*?\"\"\"|`.*?`|\"(?:\\\\.|[^\"\\\\])*\"|([A-Za-z_]\\w*\\.?)")

// identifiers adds the names in some code to a set. "big.Int" gives "big" and "big.".
func (d *dialect) identifiers(code string, names map[string]bool) {
	code = regexp.MustCompile(`(?m)(^|  )\s*`+d.commentMark+` .*$`).ReplaceAllString(code, "")
	for _, match := range tokens.FindAllStringSubmatch(code, -1) {
		names[match[1]], names[strings.TrimSuffix(match[1], ".")] = true, true
	}
}

// support returns the imports and the helpers that some code needs. A helper may use only those above it.
func (d *dialect) support(code string, conditions map[string]bool) (imports, helpers []string) {
	names := map[string]bool{}
	d.identifiers(code, names)
	for i, h := range slices.Backward(d.helpers) {
		first := slices.IndexFunc(d.helpers, func(other helper) bool {
			return other.name == h.name && (other.condition == "" || conditions[other.condition])
		})
		if names[h.name] && first == i {
			helpers = append(helpers, h.text)
			d.identifiers(h.text, names)
		}
	}
	for name, what := range d.imports {
		if names[name] {
			imports = append(imports, what)
		}
	}
	slices.Sort(imports)
	slices.Reverse(helpers)
	return slices.Compact(imports), helpers
}
