package script

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/dialect"
)

// fillInParams writes its value in the place of each param(name, default), and keeps the lines where they are.
// So all that reads the file, from a draft to a translation, sees a plain constant.
func (s *source) fillInParams(ctx context.Context) error {
	s.findLines()
	var text strings.Builder
	var names []string
	copied := 0
	for _, call := range s.paramCalls() {
		name, value, err := s.param(ctx, call)
		if err != nil {
			return err
		}
		written, start := s.Excerpt(call), s.offset(syntax.Start(call))
		if breaks := strings.Count(written, "\n") - strings.Count(value, "\n"); breaks > 0 || !isAtom(value) {
			value = "(" + value + strings.Repeat("\n", max(breaks, 0)) + ")"
		}
		text.WriteString(s.Text[copied:start] + value)
		names, copied = append(names, name), start+len(written)
	}
	slices.Sort(names)
	if err := s.CheckSettings(s.options.Set, slices.Compact(names)); err != nil || copied == 0 {
		return err
	}
	var err error
	if s.File, err = dialect.Parse(s.Name, []byte(text.String()+s.Text[copied:]), builtins()); err != nil {
		return err
	}
	s.findLines()
	return nil
}

func isAtom(text string) bool { return strings.Trim(text, "0123456789") == "" }

// paramCalls returns the calls in the order of the text.
func (s *source) paramCalls() (calls []*syntax.CallExpr) {
	syntax.Walk(s.Tree, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && dialect.BuiltinCalled(call) == "param" {
			calls = append(calls, call)
			return false
		}
		return true
	})
	slices.SortFunc(calls, func(a, b *syntax.CallExpr) int { return cmp.Compare(s.offset(a.Lparen), s.offset(b.Lparen)) })
	return calls
}

// param returns the name of one, and the text of its value.
func (s *source) param(ctx context.Context, call *syntax.CallExpr) (name, text string, err error) {
	params := []string{"name", "default"}
	literal, _ := argument(call, params, "name").(*syntax.Literal)
	fallback := argument(call, params, "default")
	if literal == nil || literal.Token != syntax.STRING || fallback == nil || len(call.Args) != len(params) {
		return "", "", s.Errorf(lineOf(call), `param takes a name in quotes and a default, as in k = param("k", 3)`)
	}
	name = literal.Value.(string)
	if _, isSet := s.options.Set[name]; !isSet {
		return name, s.Excerpt(fallback), nil
	}
	model := s.evaluate(ctx, fallback)
	if model == nil { // it is worked out from other names
		model = problem.Number(0)
	}
	value, err := dialect.Setting(s.options.Set, name, model)
	if err != nil {
		return "", "", s.Errorf(lineOf(call), "%v", err)
	}
	if setting := name + " = " + value.String(); !slices.Contains(s.spec.Settings, setting) {
		s.spec.Settings = append(s.spec.Settings, setting)
	}
	return name, value.String(), nil
}
