package inner

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/solve/inner/code"
)

// byBestMove poses a score of a few numbers as the problem of its best move: where the score is irregular, that may
// not be. The draft then plays the game out, by the file's own function with every other move ruled out.
func (s *subject) byBestMove() *posed {
	if s.isGame() || !s.result.plain() || !all(s.forms, (*form).flat) || len(s.derived) > 0 {
		return nil
	}
	never, ok := s.hopelessScore()
	p := s.readers(seen)
	if !ok || p == nil {
		return nil
	}
	fresh := func(stem string) string { return code.Fresh(stem, s.file.Text, strings.Join(p.fields, " ")) }
	name, after, tried, follow, trying := s.def.Name.Name, fresh("after"), fresh("tried"), fresh("follow"), fresh("trying")
	state := strings.Join(p.values[:len(s.params)], ", ")
	p.add("def %s(state, after, tried):\n    tried.append(state)", follow)
	p.add("    return %s(*state) if state == after else %d", name, never)
	p.add("def %s:\n%s", call(trying, slices.Concat(s.params, []string{after, tried})), s.withCalls(func(args []string) string {
		return call(follow, []string{code.Tuple(args), after, tried})
	}))
	p.add("%s = []\n%s(%s, None, %[1]s)", tried, trying, state)
	// Of the best moves, the one to the least state is taken, as that ends the game soonest.
	p.add("%s = min([%[1]s for %[1]s in %s if %s(%s, %[1]s, []) == %[5]s(%[4]s)] or [(%[4]s,)])", after, tried, trying, state, name)
	p.add("print(%s)", strings.Join(s.encoded(code.Items(after, len(s.params))), ", "))
	p.told = story.Say("below, it is a problem that prints the state after the best move; the draft plays those moves out")
	p.indirect = true
	p.use = func(printer *draft.Printer, function string) calls {
		play, worst := printer.Fresh("play"), printer.Fresh("NEVER")
		printer.Add(fmt.Sprintf("%s = %d", worst, never))
		body := s.withCalls(func(args []string) string {
			return fmt.Sprintf("(%s if %s == %s else %s)", call(play, args), code.Tupled(s.encoded(args)), after, worst)
		})
		return calls{
			value:  call(play, s.params),
			player: fmt.Sprintf("def %s:\n%s", call(play, s.params), s.after([]string{after + " = " + call(function, p.arguments)}, body)),
		}
	}
	return p.posed
}

// withCalls writes the body of a cached function with another expression for each call of itself.
func (s *subject) withCalls(write func(args []string) string) string {
	var change code.Change
	change = func(node syntax.Node) (string, bool) {
		if call, ok := node.(*syntax.CallExpr); ok && s.isQuestion(call) {
			args := mapped(call.Args, func(arg syntax.Expr) string { return s.file.Edit(arg, change) })
			return write(s.items(s.stateOf(args))[:len(s.params)]), true
		}
		return "", false
	}
	return s.file.Block(s.def.Body, change)
}

// hopelessScore returns a score of the next state that keeps the rules from ever choosing a move, if there is one:
// then they choose among the states that they call, and do not add them up.
func (s *subject) hopelessScore() (int64, bool) {
	for _, never := range []int64{unbounded, -unbounded} {
		choices := 0
		avoided := s.onWalks(func(r *run, args starlark.Tuple) bool {
			var first string
			r.reply = func(_ string, next starlark.Tuple) (starlark.Value, error) {
				if first == "" || first == next.String() {
					first = next.String()
					return problem.Number(0), nil
				}
				choices++
				return problem.Number(never), nil
			}
			score, ok := r.apply(args).(starlark.Int)
			return ok && problem.Clamp(score) <= unbounded/2 && problem.Clamp(score) >= -unbounded/2
		})
		if avoided && choices > 0 {
			return never, true
		}
	}
	return 0, false
}
