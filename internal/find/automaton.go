package find

import (
	"slices"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	maxStates = 64 // an automaton with more is more likely a copy of the table than its law
	// maxEndings bounds the endings by which two words are compared. The finished automaton meets the whole table.
	maxEndings = 600
	// minAgreement is how many endings two words must agree on before they count as one state.
	minAgreement = 4
	// digitNames has a name for each number that an automaton can read at once.
	digitNames = "xyzuv"
)

// A numeration reads a word of digits, each below radix, as a position.
type numeration struct {
	radix int
	// value looks a word up. The result is Missing where that is unknown, and beyond where longer words are too.
	value func(word []int) (value int64, beyond bool)
	// legal reports whether a word can occur at all; nil where all can.
	legal func(word []int) bool
}

// An automaton starts in state 0, goes to next[state * radix + digit], and ends with the output of its state.
type automaton struct{ next, output []int64 }

// findReaders finds values that a finite automaton reads off a row of coins, or off piles of a few sizes in their order.
func findReaders(_ *work.Budget, src *Source, _ int) (found []Formula) {
	const mostLetters = 4
	items, low, high := boardVar, int64(0), int64(1)
	if src.Shape.Kind == game.Piles {
		items, low, high = each(itemVar, pilesVar, law.Plus(itemVar, -src.Shape.Min[0])), src.Shape.Min[0], src.Shape.Max[0]
	}
	if src.Shape.Kind != game.Row && !src.Shape.Ordered || high-low >= mostLetters {
		return nil
	}
	for _, fromRight := range []bool{false, true} {
		a, ok := src.learn(letters(src, low, high, fromRight))
		phrase := story.Say("read from the left, the position drives an automaton with %s states", len(a.output))
		if fromRight {
			items = law.Apply(law.Reverse, items)
			phrase = story.Say("read from the right, the position drives an automaton with %s states", len(a.output))
		}
		if ok {
			found = append(found, a.folding(src, high-low+1, items, phrase))
		}
	}
	return found
}

// letters reads a word as a row of coins, or as piles from low to high.
func letters(src *Source, low, high int64, fromRight bool) numeration {
	var p game.Position
	return numeration{radix: int(high - low + 1), value: func(word []int) (int64, bool) {
		p.Items = p.Items[:0]
		for _, letter := range word {
			p.Items = append(p.Items, low+int64(letter))
		}
		if fromRight {
			slices.Reverse(p.Items)
		}
		if src.Shape.IsBoard() {
			p.Cols = len(word)
		}
		if value, ok := src.At(p); ok {
			return value, false
		}
		return Missing, true
	}}
}

// findAutomata finds values that a finite automaton reads off the digits of the position.
func findAutomata(budget *work.Budget, src *Source, _ int) []Formula {
	if slices.Min(src.Shape.Min) < 0 || src.arity() > len(digitNames) {
		return nil
	}
	var found []Formula
	bases := []int64{2, 3}
	if src.arity() > 3 {
		bases = bases[:1] // in base 3, one digit of each makes too many letters
	} else if src.arity() == 1 {
		bases = src.moduli(maxModulus)
		if a, ok := src.learn(zeckendorf(src)); ok {
			found = append(found, a.folding(src, 2, law.Apply(law.FibDigits, src.variable(0)),
				story.Say("an automaton with %s states reads the value off the Zeckendorf digits", len(a.output))))
		}
	}
	for _, base := range bases {
		if len(found) >= 2 || base*base > int64(src.Len()) || budget.Err() != nil {
			break
		}
		if src.arity() == 1 {
			if a, ok := src.learn(highestFirst(src, base)); ok {
				found = append(found, a.folding(src, base, by(law.Digits, src.variable(0), base), a.describe(base)))
			}
		}
		if a, ok := src.learn(lowestFirst(src, base)); ok {
			found = append(found, a.recursing(src, base))
		}
	}
	return found
}

func (a automaton) describe(base int64) story.Phrase {
	return story.Say("an automaton with %s states reads the value off the digits in base %s", len(a.output), base)
}

func highestFirst(src *Source, base int64) numeration {
	return numeration{radix: int(base), value: func(word []int) (int64, bool) {
		var n int64
		for _, digit := range word {
			n = n*base + int64(digit)
		}
		return src.onLine(n), n >= src.End()
	}}
}

func zeckendorf(src *Source) numeration {
	value := func(word []int) (int64, bool) {
		var n, shifted int64 // shifted is the word's value with every digit moved one place down
		for _, digit := range word {
			n, shifted = n+shifted+int64(digit), n+int64(digit)
		}
		return src.onLine(n), n >= src.End()
	}
	legal := func(word []int) bool {
		for i := 1; i < len(word); i++ {
			if word[i-1]+word[i] == 2 {
				return false
			}
		}
		return true
	}
	return numeration{radix: 2, value: value, legal: legal}
}

// lowestFirst reads all the coordinates at once: one digit of the word holds a digit of each.
func lowestFirst(src *Source, base int64) numeration {
	radix, p := 1, game.At(make([]int64, src.arity())...)
	for range src.arity() {
		radix *= int(base)
	}
	return numeration{radix: radix, value: func(word []int) (int64, bool) {
		clear(p.Items)
		for _, digit := range slices.Backward(word) {
			for i := range p.Items {
				p.Items[i] = p.Items[i]*base + int64(digit)%base
				digit /= int(base)
			}
		}
		if value, ok := src.At(p); ok {
			return value, false
		}
		return Missing, src.Shape.Contains(p)
	}}
}

// learn builds the automaton whose states are the words that no ending tells apart, shortest words first.
func (s *Source) learn(digits numeration) (a automaton, ok bool) {
	const endingsPerValue = 3 // further endings would lead past a short table
	endings := digits.endings(min(maxEndings, endingsPerValue*s.Len()))
	words, futures := [][]int{nil}, [][]int64{digits.future(nil, endings)}
	for state := 0; state < len(words); state++ {
		for digit := range digits.radix {
			word := append(slices.Clone(words[state]), digit)
			if digits.legal != nil && !digits.legal(word) {
				a.next = append(a.next, 0)
				continue
			}
			future := digits.future(word, endings)
			same, agreement := sameFuture(futures, future)
			if same < 0 {
				same, words, futures = len(words), append(words, word), append(futures, future)
			} else if agreement < minAgreement {
				return a, false
			}
			if len(words) > maxStates {
				return a, false
			}
			if futures[same][0] == Missing { // as for the empty word, where that is no position
				futures[same][0] = future[0]
			}
			a.next = append(a.next, int64(same))
		}
	}
	for _, future := range futures {
		a.output = append(a.output, future[0])
	}
	a.output = fillHoles(a.output)
	return a, true
}

// endings lists about so many of the shortest words, shorter first.
func (n numeration) endings(count int) [][]int {
	endings := [][]int{nil}
	for i := 0; len(endings) < count; i++ {
		for digit := range n.radix {
			if word := append(slices.Clone(endings[i]), digit); n.legal == nil || n.legal(word) {
				endings = append(endings, word)
			}
		}
	}
	return endings
}

// future returns the value of word followed by each ending.
func (n numeration) future(word []int, endings [][]int) []int64 {
	const impossible = Missing + 1 // differs from every value, so a word that forbids an ending has its own state
	future := slices.Repeat([]int64{Missing}, len(endings))
	whole := slices.Clone(word)
	for i, ending := range endings {
		whole = append(whole[:len(word)], ending...)
		value, beyond := n.value(whole)
		if n.legal != nil && !n.legal(whole) && !beyond {
			value = impossible
		}
		future[i] = value
	}
	return future
}

// sameFuture returns the first known future that does not contradict the new one, and on how much they agree.
func sameFuture(known [][]int64, future []int64) (state, agreement int) {
next:
	for state, other := range known {
		agreement := 0
		for i, value := range future {
			switch {
			case value == Missing || other[i] == Missing:
			case value == other[i]:
				agreement++
			default:
				continue next
			}
		}
		return state, agreement
	}
	return -1, 0
}

// folding returns the formula that runs a over a list of digits.
func (a automaton) folding(src *Source, radix int64, digits *law.Node, said story.Phrase) Formula {
	place := law.Apply(law.Add, by(law.Mul, law.Variable("state"), radix), law.Variable("digit"))
	last := law.Folded("state", law.Int(0), "digit", digits, law.Tabled(law.Lookup, place, a.next))
	steps := []story.Step{story.Tell(story.Say("Digits"), said)}
	return Formula{Body: src.lookup(last, a.output), States: len(a.output), Steps: steps}
}

// recursing returns the formula that runs a from the lowest digits of every coordinate upward.
func (a automaton) recursing(src *Source, base int64) Formula {
	const name = "read"
	state := law.Variable("state")
	params, start := []string{"state"}, []*law.Node{law.Int(0)}
	place, done := state, law.Bool(true)
	var higher []*law.Node
	for i := range src.arity() {
		x := law.Variable(digitNames[i : i+1])
		params, start = append(params, x.Name), append(start, src.variable(i))
		higher = append(higher, by(law.Div, x, base))
		done = law.Apply(law.And, done, by(law.Le, x, 0))
	}
	for _, param := range slices.Backward(params[1:]) {
		place = law.Apply(law.Add, by(law.Mul, place, base), by(law.Mod, law.Variable(param), base))
	}
	onward := law.Called(name, append([]*law.Node{law.Tabled(law.Lookup, place, a.next)}, higher...)...)
	return Formula{
		Body:   src.lookup(law.Called(name, start...), a.output),
		States: len(a.output),
		Funcs:  []*law.Func{{Name: name, Params: params, Body: law.Apply(law.If, done, state, onward)}},
		Steps:  []story.Step{story.Tell(story.Say("Digits"), a.describe(base))},
	}
}
