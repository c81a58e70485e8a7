package counting

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// listed returns the integers, but for the smallest, that the file lists as its coins, steps or weights.
func (u *uses) listed() (all []*syntax.Literal) {
	const leastListed = 5
	u.walk(func(node syntax.Node) bool {
		var items []syntax.Expr
		switch node := node.(type) {
		case *syntax.ListExpr:
			items = node.List
		case *syntax.TupleExpr:
			items = node.List
		}
		for _, item := range items {
			literal, isLiteral := item.(*syntax.Literal)
			if value, _ := u.constant(item); isLiteral && len(items) > 1 && value >= leastListed && value < leastHidden {
				all = append(all, literal)
			}
		}
		return true
	})
	return all
}

// constantsShow reports whether each listed integer changes some answer when it is made far larger. While one does not,
// the table is that of a problem in which it is endless: sums of 0, 1 and 30 never meet until there are 30 of them.
func (p *Proposer) constantsShow(b *work.Budget) bool {
	const far = 16
	p.hidden = slices.DeleteFunc(p.hidden, func(constant *syntax.Literal) bool {
		value, _ := usesIn(p.file).constant(constant)
		changed, err := p.file.Rewritten(replaced(p.file.Text, []site{{constant, 0}}, far*value+1))
		if err != nil {
			return false
		}
		table := draft.NewTable(changed)
		return slices.ContainsFunc(p.gatherer.Samples, func(s draft.Sample) bool {
			answer, ok := table.Ask(b, s.Case)
			own, whole := p.reduced(s)
			return table.Err != nil || ok && whole && answer.String() != own.Answer.String()
		})
	})
	p.withheld = len(p.hidden) > 0
	return !p.withheld
}
