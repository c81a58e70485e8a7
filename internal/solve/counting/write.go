package counting

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/find/counts"
	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/law/arith"
	"github.com/dabiao/dabiao/internal/problem/inputs"
	"github.com/dabiao/dabiao/internal/solve/draft"
	"github.com/dabiao/dabiao/internal/work"
)

// largestSieved is as far as a sieve of least factors stays within a judge's memory.
const largestSieved = 1<<24 - 1

// write returns the draft of a law, unless it cannot be worked out at the limits.
func (p *Proposer) write(b *work.Budget, found *law.Law, out *output) (string, error) {
	header, needs := p.file.Header(), needsOf(found)
	printer := draft.NewPrinter(header)
	if needs.cells > counts.MaxCells || needs.steps > mostSteps {
		return "", errTooLarge
	}
	l, shared, err := p.inRing(b, found, needs, printer)
	if err != nil {
		return "", err
	}
	call, tables, err := printer.Counts(l, needs.factored <= largestSieved)
	if err != nil {
		return "", err
	}
	// The tables last for as long as the modulus does.
	shared, at := append(shared, tables...), 0
	if p.modulus.field != noField {
		reader := regexp.MustCompile(`(?m)^` + p.file.Spec().Fields[p.modulus.field].Name + `\s*=.*\)\s*\n`)
		if place := reader.FindStringIndex(header); place != nil {
			at = place[1]
		}
	}
	return printer.Finish(header[:at] + strings.Join(append(shared, ""), "\n") + header[at:] + p.printing(call, out, printer))
}

// inRing returns a law that gives remainders by the modulus, and a statement that names it if it is read.
func (p *Proposer) inRing(b *work.Budget, found *law.Law, needs *needs, printer *draft.Printer) (*law.Law, []string, error) {
	if !p.modulus.exists() {
		return found, nil, nil
	}
	m, least, most, prime := law.Int(p.modulus.value), p.modulus.value, p.modulus.value, arith.IsPrime(uint64(p.modulus.value))
	var naming []string
	if field := p.modulus.field; field != noField {
		axes, err := inputs.New(p.table.Problem, 1).Axes(b)
		if err != nil {
			return nil, nil, err
		}
		m, least, most, prime = law.Variable(printer.Fresh("MOD")), p.gatherer.leastModulus, axes[field].Limit, p.gatherer.primeModulus
		naming = []string{m.Name + " = " + p.file.Spec().Fields[field].Name}
	}
	ring, err := needs.ringFor(b, m, least, most, prime)
	if err != nil {
		return nil, nil, err
	}
	l, err := found.Modulo(ring)
	return l, naming, err
}

var namesCase = regexp.MustCompile(`(?m)^(\w+)\s*=\s*read_cases\(`)

// printing returns the statements that print the output of a case.
func (p *Proposer) printing(call string, out *output, printer *draft.Printer) string {
	if l := out.list; l != nil {
		end := law.Int(l.first() + l.extra)
		if l.field != noField {
			end = law.Plus(law.Variable(p.file.Spec().Fields[l.field].Name), end.Int)
		}
		names := out.table.Shape.Names
		loop := fmt.Sprintf("for %s in %s(%d, %s)", names[len(names)-1], printer.Builtin("range"), l.first(), end)
		if l.separator == " " {
			return fmt.Sprintf("print(\" \".join([%s(%s) %s]))\n", printer.Builtin("str"), call, loop)
		}
		return fmt.Sprintf("%s:\n    print(%s)\n", loop, call)
	}
	if out.excuse == "" {
		return p.statement(out.form, call)
	}
	found := printer.Fresh("found")
	return fmt.Sprintf("%s = %s\nif %[1]s == %[3]d:\n    %selse:\n    %s",
		found, call, out.code, p.statement(out.excuse, ""), p.statement(out.form, found))
}

// statement returns one that prints some words, with a number in their slot.
func (p *Proposer) statement(form, call string) string {
	if form == slot {
		return "print(" + call + ")\n"
	}
	var args []string
	format := regexp.MustCompile(slot+"|%|"+caseNumber).ReplaceAllStringFunc(form, func(piece string) string {
		if name := namesCase.FindStringSubmatch(p.file.Header()); piece == caseNumber && name != nil {
			args = append(args, name[1])
		} else if piece == slot {
			args = append(args, call)
		} else {
			return strings.ReplaceAll(piece, "%", "%%")
		}
		return "%d"
	})
	if args == nil {
		return "print(" + strconv.Quote(form) + ")\n"
	}
	return fmt.Sprintf("print(%s %% (%s))\n", strconv.Quote(format), strings.Join(args, ", "))
}

// words returns a law in lines for a person.
func (p *Proposer) words(l *law.Law, out *output) []string {
	lines := l.Lines()
	lines[0] = "answer" + strings.TrimPrefix(lines[0], "value")
	if m := p.modulus; m.field != noField {
		lines[0] += "  (mod " + p.file.Spec().Fields[m.field].Name + ")"
	} else if m.exists() {
		lines[0] += fmt.Sprintf("  (mod %d)", m.value)
	}
	if out.excuse != "" {
		lines = slices.Insert(lines, 1, fmt.Sprintf("%d stands for %q", out.code, strings.ReplaceAll(out.excuse, caseNumber, "#")))
	}
	if out.list != nil {
		lines = slices.Insert(lines, 1, fmt.Sprintf("%s counts the printed numbers from %d", l.Shape.Names[len(l.Shape.Names)-1], out.list.first()))
	}
	return lines
}
