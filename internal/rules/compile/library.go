package compile

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/dialect"
)

//go:embed library.star
var libraryText string

// libraryFile is a name that no rule file has.
const libraryFile = "\x00library"

// library holds the built-ins and methods that are staged as a file's own functions are. A method is named type.name.
var library = sync.OnceValue(func() map[string]*resolve.Function {
	tree, _, err := starlark.SourceProgramOptions(dialect.Options, libraryFile, libraryText, starlark.Universe.Has)
	if err != nil {
		panic(err)
	}
	functions := map[string]*resolve.Function{}
	for _, stmt := range tree.Stmts {
		def := stmt.(*syntax.DefStmt)
		functions[strings.Replace(def.Name.Name, "_", ".", 1)] = def.Function.(*resolve.Function)
	}
	return functions
})

func inLibrary(at syntax.Position) bool { return at.Filename() == libraryFile }

// moveTo notes the line that is being staged. Within the library, that stays the line of the call.
func (c *stager) moveTo(at syntax.Position) {
	if !inLibrary(at) {
		c.line = int(at.Line)
	}
}

func (c *stager) libraryMethod(typeName string, receiver value, name string, args arguments) value {
	given, ok := c.unnamed(args).(fixed)
	if !ok || library()[typeName+"."+name] == nil {
		c.unsupported("the method %s", name)
	}
	return c.callLibrary(args.node, typeName+"."+name, slices.Concat(fixed{receiver}, given)...)
}

func (c *stager) callLibrary(node syntax.Node, name string, args ...value) value {
	return c.applyTo(node, c.newClosure(library()[name], nil), args...)
}
