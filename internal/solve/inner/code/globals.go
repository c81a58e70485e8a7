package code

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

var changingMethods = strings.Fields("add append clear discard extend insert pop popitem remove setdefault update")

// Reads returns the names of the top level that a node mentions, in order and without repeats.
func Reads(node syntax.Node) (names []string) {
	for _, id := range All[*syntax.Ident](node) {
		if name := Global(id); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Writes returns the statements, at any depth, that bind a name of the top level or may change its value in place.
// It passes over f = cache(f), which leaves the meaning of f as it is.
func (f *File) Writes(name string) (stmts []syntax.Stmt) {
	for _, id := range All[*syntax.Ident](f.Tree) {
		if Global(id) != name {
			continue
		}
		if stmt := f.Written(id); stmt != nil && Cached(stmt) == "" && !slices.Contains(stmts, stmt) {
			stmts = append(stmts, stmt)
		}
	}
	return stmts
}

// Written returns the statement that binds or changes a variable at this mention of it, or nil.
func (f *File) Written(id *syntax.Ident) syntax.Stmt {
	changed := false
	for node := syntax.Node(id); ; node = f.Parent(node) {
		switch parent := f.Parent(node).(type) {
		case *syntax.IndexExpr:
			if parent.X != node && !changed {
				return nil
			}
		case *syntax.TupleExpr, *syntax.ListExpr, *syntax.ParenExpr:
		case *syntax.DotExpr:
			changed = changed || slices.Contains(changingMethods, parent.Name.Name)
		case *syntax.CallExpr: // a function whose result is dropped is there to change its arguments
			_, dropped := f.Parent(parent).(*syntax.ExprStmt)
			changed = changed || dropped && parent.Fn != node && Global(parent.Fn) != ""
			if !changed {
				return nil
			}
		case syntax.Stmt:
			if changed || target(parent) == node {
				return parent
			}
			return nil
		default:
			if !changed {
				return nil
			}
		}
	}
}

func target(stmt syntax.Stmt) syntax.Node {
	switch stmt := stmt.(type) {
	case *syntax.AssignStmt:
		return stmt.LHS
	case *syntax.ForStmt:
		return stmt.Vars
	case *syntax.DefStmt:
		return stmt.Name
	}
	return nil
}

// Cached returns f for the statement f = cache(f), and otherwise "".
func Cached(stmt syntax.Stmt) string {
	if assign, ok := stmt.(*syntax.AssignStmt); ok {
		if _, args := Call(assign.RHS, "cache"); len(args) == 1 && Same(args[0], assign.LHS) {
			return Global(assign.LHS)
		}
	}
	return ""
}

// Definition returns the one def or assignment of the top level that gives a name its value, or nil.
func (f *File) Definition(name string) syntax.Stmt {
	writes := f.Writes(name)
	if len(writes) != 1 || f.Parent(writes[0]) != syntax.Node(f.Tree) {
		return nil
	}
	if _, loops := writes[0].(*syntax.ForStmt); loops {
		return nil
	}
	return writes[0]
}

// Function returns the def of a name that is never anything else, or nil.
func (f *File) Function(name string) *syntax.DefStmt {
	def, _ := f.Definition(name).(*syntax.DefStmt)
	return def
}

// Sources returns the top-level statements, in order, that go to make the values of some names.
// It does not look behind the names for which stop holds.
func (f *File) Sources(names []string, stop func(name string) bool) (stmts []syntax.Stmt) {
	needed, names := make([]bool, len(f.Tree.Stmts)), slices.Clone(names)
	for i := 0; i < len(names); i++ {
		if slices.Contains(names[:i], names[i]) || stop(names[i]) {
			continue
		}
		for _, write := range f.Writes(names[i]) {
			top := f.Top(write)
			needed[top], names = true, append(names, Reads(f.Tree.Stmts[top])...)
		}
	}
	for i, stmt := range f.Tree.Stmts {
		if needed[i] {
			stmts = append(stmts, stmt)
		}
	}
	return stmts
}

// Mentions reports whether a node names a built-in for which is holds.
func Mentions(node syntax.Node, is func(builtin string) bool) bool {
	return slices.ContainsFunc(All[*syntax.Ident](node), func(id *syntax.Ident) bool { return is(Builtin(id)) })
}

// IsReader reports whether a built-in reads input.
func IsReader(builtin string) bool { return strings.HasPrefix(builtin, "read_") }

// Plays reports whether a built-in searches the game.
func Plays(builtin string) bool {
	return builtin == "wins" || builtin == "outcome" || builtin == "grundy"
}

// Renamed returns the text with a new name for each of the given names of the top level.
func (f *File) Renamed(names ...string) string {
	return f.Rewrite(func(node syntax.Node) (string, bool) {
		if name := Global(node); slices.Contains(names, name) {
			return Fresh(name, f.Text), true
		}
		return "", false
	})
}

// Prune is the Pass that drops the statements of the top level on which no output and no promise depends.
func Prune(f *File) string {
	var names []string
	live := map[syntax.Stmt]bool{}
	acts := func(name string) bool {
		return IsReader(name) || slices.Contains([]string{"print", "require", "limit_total", "fail", "param"}, name)
	}
	for _, stmt := range f.Tree.Stmts {
		_, defines := stmt.(*syntax.DefStmt)
		if _, assigns := stmt.(*syntax.AssignStmt); !defines && (!assigns || Mentions(stmt, acts)) {
			live[stmt], names = true, append(names, Reads(stmt)...)
		}
	}
	for range 2 { // the second time with what a search of the game needs
		for _, stmt := range f.Sources(names, func(string) bool { return false }) {
			live[stmt] = true
		}
		for stmt := range live {
			if Mentions(stmt, Plays) {
				names = append(names, "moves", "misere")
			}
		}
	}
	var text strings.Builder
	from := 0
	for _, stmt := range f.Tree.Stmts {
		to := len(f.Text)
		if newline := strings.IndexByte(f.Text[f.end(stmt):], '\n'); newline >= 0 {
			to = f.end(stmt) + newline + 1
		}
		if name := Cached(stmt); live[stmt] || name != "" && live[f.Definition(name)] {
			text.WriteString(f.Text[from:to])
		} else if strings.HasPrefix(f.Text[from:to], "\n") {
			text.WriteString("\n")
		}
		from = to
	}
	return strings.ReplaceAll(text.String()+f.Text[from:], "\n\n\n", "\n\n")
}

// Reach returns a name, and if it is that of a function, all the names that a call may read.
func (f *File) Reach(name string) []string {
	names := []string{name}
	for i := 0; i < len(names); i++ {
		if def := f.Function(names[i]); def != nil {
			names = append(names, slices.DeleteFunc(Reads(def), func(read string) bool { return slices.Contains(names, read) })...)
		}
	}
	return names
}

// InFunction reports whether a node lies within a def.
func (f *File) InFunction(node syntax.Node) bool {
	for node = f.Parent(node); node != nil; node = f.Parent(node) {
		if _, ok := node.(*syntax.DefStmt); ok {
			return true
		}
	}
	return false
}

// Defined returns the one name that a def or an assignment binds, or "".
func Defined(stmt syntax.Stmt) string { return Global(target(stmt)) }
