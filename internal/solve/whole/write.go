package whole

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/find/decide"
	"github.com/dabiao/dabiao/internal/find/features"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

var caseVariable = regexp.MustCompile(`(?m)^(\S+)\s*=\s*read_cases\b`)

// A writer prints the body of one draft.
type writer struct {
	*draft.Printer
	features *features.Writer
	output   *output
	number   string // the variable that numbers the cases
	place    string // and the one that runs over the items
	say      string // the call that takes a piece of the output
	lines    []string
}

func (p *Proposer) write(b *work.Budget, o *output) (draft.Draft, error) {
	w := &writer{Printer: draft.NewPrinter(p.header), output: o, say: "print"}
	w.Often = p.table.Problem.Spec().Cases.Max >= 1e5
	w.features = features.NewWriter(p.input.Fields, w.Fresh)
	if match := caseVariable.FindStringSubmatch(p.header); match != nil {
		w.number = match[1]
	}
	if o.items == nil {
		w.forms("")
	} else {
		w.loop(p)
	}
	body := slices.Concat(w.features.Lines, w.lines)
	source, err := w.Finish(p.header + "\n" + strings.Join(body, "\n") + "\n")
	d := draft.Draft{Source: source, Law: append(w.Definitions(), body...), Steps: p.told(b, o), Unseen: p.unseen(o)}
	for _, part := range o.parts {
		d.Length, d.LastChange = max(d.Length, part.formula.Cost), max(d.LastChange, part.formula.lastChange(p.table.Problem.Spec().Constants))
	}
	if o.items == nil {
		d.Quantities = o.quantities
	}
	return d, err
}

func (w *writer) add(indent string, lines ...string) {
	for _, line := range lines {
		w.lines = append(w.lines, indent+line)
	}
}

// loop writes the output that has a piece for each item.
func (w *writer) loop(p *Proposer) {
	it := w.output.items
	count := p.input.Fields[it.field].Name
	if p.samples[0].Values[it.field].Type() != "int" {
		count = "len(" + count + ")"
	}
	count += map[int]string{-1: " - 1", 1: " + 1"}[it.extra]
	pieces := ""
	if w.place = w.Fresh("place"); it.separator != "\n" {
		pieces = w.Fresh("pieces")
		w.add("", pieces+" = []")
		w.say = pieces + ".append"
	}
	w.add("", "for "+w.place+" in range("+count+"):")
	if w.forms("    "); pieces != "" {
		w.add("", "print("+strconv.Quote(it.separator)+".join("+pieces+"))")
	}
}

// forms writes the choice among the forms of the output.
func (w *writer) forms(indent string) {
	f, forms := w.output.parts[0].formula, w.output.forms
	rules := f.Rules
	if last := rules[len(rules)-1].Then; last.Op != law.Const { // the finders of numbers give a label by its number
		rules = nil
		for form := range forms {
			rules = append(rules, decide.Rule{When: law.Apply(law.Eq, last, law.Int(int64(form))), Then: law.Int(int64(form))})
		}
		rules[len(rules)-1].When = nil
	} else if len(forms) == 2 && len(rules) > 2 {
		rules = asOneCondition(rules)
	}
	if len(rules) == 2 && rules[0].When.Op != law.If && len(w.output.parts) == 1 &&
		!strings.ContainsAny(strings.Join(forms, ""), "\n"+numberSlot) {
		w.add(indent, w.say+"("+w.either(indent, rules[0].When, forms[rules[0].Then.Int], forms[rules[1].Then.Int])+")")
		return
	}
	var heads []string
	for _, rule := range rules[:len(rules)-1] {
		heads = append(heads, "elif "+w.expression(indent, f, rule.When)+":")
	}
	if len(heads) == 0 {
		w.form(indent, int(rules[0].Then.Int))
		return
	}
	heads[0] = strings.TrimPrefix(heads[0], "el")
	for i, head := range append(heads, "else:") {
		w.add(indent, head)
		w.form(indent+"    ", int(rules[i].Then.Int))
	}
}

// asOneCondition joins the rules that choose between two labels.
func asOneCondition(rules []decide.Rule) []decide.Rule {
	label, n := rules[0].Then, len(rules)
	condition := rules[n-2].When
	if rules[n-2].Then.Int != label.Int {
		condition = law.Negate(condition)
	}
	for _, rule := range slices.Backward(rules[:n-2]) {
		if rule.Then.Int == label.Int {
			condition = law.Apply(law.Or, rule.When, condition)
		} else {
			condition = law.Apply(law.And, law.Negate(rule.When), condition)
		}
	}
	return []decide.Rule{{When: condition, Then: label}, {Then: law.Int(1 - label.Int)}}
}

// either writes the choice between two words.
func (w *writer) either(indent string, condition *law.Node, yes, no string) string {
	f := w.output.parts[0].formula
	switch words := yes + " " + no; {
	case words == "True False" && w.say == "print":
		return w.expression(indent, f, condition)
	case words == "False True" && w.say == "print":
		return w.expression(indent, f, law.Negate(condition))
	}
	return strconv.Quote(yes) + " if " + w.expression(indent, f, condition) + " else " + strconv.Quote(no)
}

// form writes one form, with the formulas of its slots.
func (w *writer) form(indent string, index int) {
	parts := w.output.parts[1+strings.Count(strings.Join(w.output.forms[:index], ""), slot):]
	for line := range strings.SplitSeq(w.output.forms[index], "\n") {
		var numbers []string
		for _, mark := range line {
			if string(mark) == numberSlot {
				numbers = append(numbers, w.number)
			} else if string(mark) == slot {
				numbers, parts = append(numbers, w.expression(indent, parts[0].formula, parts[0].formula.Node())), parts[1:]
			}
		}
		format := strconv.Quote(strings.NewReplacer("%", "%%", slot, "%d", numberSlot, "%d").Replace(line))
		switch {
		case numbers == nil:
			w.add(indent, w.say+"("+strconv.Quote(line)+")")
		case w.say == "print" && strings.Trim(line, slot+" ") == "":
			w.add(indent, "print("+strings.Join(numbers, ", ")+")")
		case line == slot:
			w.add(indent, w.say+"(str("+numbers[0]+"))")
		default:
			w.add(indent, w.say+"("+format+" % ("+strings.Join(numbers, ", ")+"))")
		}
	}
}

// expression writes a node of a formula, after any statements that it needs.
func (w *writer) expression(indent string, f *formula, node *law.Node) string {
	var variables []draft.Variable
	node = law.Simplify(node)
	names := map[string]*law.Node{}
	for i := range f.atoms {
		if node.Uses(decide.Variable(i)) == 0 {
			continue
		}
		v := draft.Unlimited(w.place)
		if a := f.atoms[i]; a.Feature != nil && a.IsList {
			v.Name = w.features.Variable(a.Feature) + "[" + w.place + "]"
		} else if a.Feature != nil && w.place == "" && f.Node().Uses(decide.Variable(i)) == 1 {
			v.Name = w.features.Operand(a.Feature)
		} else if a.Feature != nil {
			v.Name = w.features.Variable(a.Feature)
		}
		// The smallest cases are all in the table, so a feature that is never negative there is so by its nature.
		if v.Min = min(f.least[i], 1); v.Min < 0 {
			v.Min = math.MinInt64
		}
		variables, names[decide.Variable(i)] = append(variables, v), law.Variable(v.Name)
	}
	before, text := w.Inline(law.Substitute(node, names), f.funcs, variables...)
	w.add(indent, before...)
	return text
}
