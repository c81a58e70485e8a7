// Package code edits Starlark as text, guided by its syntax tree, so that comments and layout survive.
//
// A File (code.go) is parsed, edited into a new text, and parsed again. match.go recognises common forms,
// expression.go builds and substitutes expressions, globals.go follows the names of the top level, and tidy.go
// clears up after the edits.
package code

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// A File is a text with its resolved tree. Every name that the text does not bind counts as a built-in.
type File struct {
	Text string
	Tree *syntax.File

	lineStarts []int
	parents    map[syntax.Node]syntax.Node
	children   map[syntax.Node][]syntax.Node
}

// A Change gives the new text of a node, or false to leave the node and look inside it.
type Change func(syntax.Node) (string, bool)

// Parse reads a text.
func Parse(text string) (*File, error) {
	tree, err := dialect.Options.Parse("draft", text, 0)
	if err != nil {
		return nil, err
	}
	f := &File{
		Text: text, Tree: tree, lineStarts: []int{0},
		parents: map[syntax.Node]syntax.Node{}, children: map[syntax.Node][]syntax.Node{},
	}
	for line := range strings.Lines(text) {
		f.lineStarts = append(f.lineStarts, f.lineStarts[len(f.lineStarts)-1]+len(line))
	}
	open := []syntax.Node{nil}
	syntax.Walk(tree, func(node syntax.Node) bool {
		if parent := open[len(open)-1]; node == nil {
			open = open[:len(open)-1]
		} else {
			f.parents[node], f.children[parent] = parent, append(f.children[parent], node)
			open = append(open, node)
		}
		return true
	})
	return f, resolve.File(tree, func(name string) bool { return !starlark.Universe.Has(name) }, starlark.Universe.Has)
}

// Parent returns the node that holds node, which for a statement of the top level is the Tree.
func (f *File) Parent(node syntax.Node) syntax.Node { return f.parents[node] }

// Top returns the place of the top-level statement that holds node.
func (f *File) Top(node syntax.Node) int {
	for f.parents[node] != syntax.Node(f.Tree) {
		node = f.parents[node]
	}
	return slices.Index(f.Tree.Stmts, node.(syntax.Stmt))
}

func (f *File) offset(at syntax.Position) int {
	line, col := f.lineStarts[at.Line-1], at.Col
	for i := range f.Text[line:] {
		if col--; col == 0 {
			return line + i
		}
	}
	return len(f.Text)
}

func (f *File) start(node syntax.Node) int { return f.offset(syntax.Start(node)) }

// end makes up for Span, which leaves out the closing bracket of an index or a slice.
func (f *File) end(node syntax.Node) int {
	switch node := node.(type) {
	case *syntax.IndexExpr:
		return f.offset(node.Rbrack) + 1
	case *syntax.SliceExpr:
		return f.offset(node.Rbrack) + 1
	}
	end := f.offset(syntax.End(node))
	if inside := f.children[node]; len(inside) > 0 {
		end = max(end, f.end(inside[len(inside)-1]))
	}
	return end
}

// Of returns the text of a node.
func (f *File) Of(node syntax.Node) string { return f.Text[f.start(node):f.end(node)] }

// Between returns the text from the start of one node to the end of another.
func (f *File) Between(first, last syntax.Node) string { return f.Text[f.start(first):f.end(last)] }

// Without returns the text with some nodes replaced, and without a statement that has a line to itself.
func (f *File) Without(stmt syntax.Stmt, texts map[syntax.Node]string) string {
	const gone = "\x00"
	texts[stmt] = gone
	return strings.Replace(f.Rewrite(Replacing(texts)), f.Indent(stmt)+gone+"\n", "", 1)
}

// Indent returns the white space before a statement, or one level where it shares the line of a def or an if.
func (f *File) Indent(stmt syntax.Node) string {
	before := f.Text[f.lineStarts[syntax.Start(stmt).Line-1]:f.start(stmt)]
	if strings.TrimSpace(before) != "" {
		return "    "
	}
	return before
}

// Edit returns the text of a node with a change made throughout, from the outside in.
func (f *File) Edit(node syntax.Node, change Change) string {
	if text, changed := change(node); changed {
		return text
	}
	return f.editBetween(f.start(node), f.end(node), f.children[node], change)
}

// Block is Edit for some statements, each on its own lines and with its indentation.
func (f *File) Block(stmts []syntax.Stmt, change Change) string {
	lines := make([]string, len(stmts))
	for i, stmt := range stmts {
		lines[i] = f.Indent(stmt) + f.Edit(stmt, change)
	}
	return strings.Join(lines, "\n")
}

// Rewrite is Edit for the whole text.
func (f *File) Rewrite(change Change) string {
	return f.editBetween(0, len(f.Text), f.children[f.Tree], change)
}

func (f *File) editBetween(from, to int, nodes []syntax.Node, change Change) string {
	var text strings.Builder
	byStart := func(a, b syntax.Node) int { return cmp.Compare(f.start(a), f.start(b)) }
	for _, node := range slices.SortedFunc(slices.Values(nodes), byStart) {
		text.WriteString(f.Text[from:f.start(node)] + f.Edit(node, change))
		from = f.end(node)
	}
	return text.String() + f.Text[from:to]
}

// Replacing returns the change that gives each of some nodes a new text.
func Replacing(texts map[syntax.Node]string) Change {
	return func(node syntax.Node) (string, bool) {
		text, ok := texts[node]
		return text, ok
	}
}

// A Pass returns a file's text, perhaps changed.
type Pass func(*File) string

// mostTurns ends passes that keep finding work, as those that expand a recursive function would.
const mostTurns = 200

// Settle runs each pass in turn, and goes back to the first after each change, until none has more to do.
func Settle(text string, passes ...Pass) (string, error) {
	for turn := 0; ; turn++ {
		f, err := Parse(text)
		if err != nil || turn == mostTurns {
			return text, err
		}
		for i := 0; i < len(passes) && text == f.Text; i++ {
			text = passes[i](f)
		}
		if text == f.Text {
			return text, nil
		}
	}
}
