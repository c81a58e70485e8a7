// Package octal makes the games that are named by a code in place of a rule file: octal:0.77 and subtract:1,3,4.
//
// Both are games of one heap, given by what may be taken from it and how many heaps the rest may form (heap.go).
// match.go finds the code that plays like another game.
package octal

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// largestHeap is the limit of what is asked, as for numbers() in a rule file.
const largestHeap = 1e18

var octalCode = regexp.MustCompile(`^([04]?)\.([0-7]*)$`)

// IsCode reports whether text is meant for Parse, and is not the name of a file.
func IsCode(text string) bool {
	kind, _, found := strings.Cut(strings.ToLower(text), ":")
	return found && (kind == "octal" || kind == "subtract")
}

// Parse returns the game of a code. It is a game.Octal or a game.Subtraction, and also a game.Runner.
func Parse(text string) (game.Game, error) {
	kind, code, _ := strings.Cut(strings.ToLower(text), ":")
	switch kind {
	case "octal":
		return parseOctal(strings.TrimSpace(code))
	case "subtract":
		return parseSubtraction(code)
	}
	return nil, fmt.Errorf("%q is not a code such as octal:0.77 or subtract:1,3,4", text)
}

type octalGame struct {
	*heapGame
	digits []int
}

func (g octalGame) Digits() []int   { return g.digits }
func (g octalGame) Fork() game.Game { return octalGame{g.fork(), g.digits} }

func parseOctal(code string) (game.Game, error) {
	match := octalCode.FindStringSubmatch(code)
	if match == nil || code == "." {
		return nil, fmt.Errorf("octal:%s is not an octal code: write 0 or 4, a point, and digits from 0 to 7, "+
			"as in octal:0.77", code)
	}
	whole, fraction := max(match[1], "0"), strings.TrimRight(match[2], "0")
	var digits []int
	var rules []rule
	for take, digit := range whole + fraction {
		if digits = append(digits, int(digit-'0')); digit != '0' {
			rules = append(rules, rule{int64(take), int(digit - '0')})
		}
	}
	return octalGame{newHeapGame("octal:"+whole+"."+max(fraction, "0"), describe(rules), rules), digits}, nil
}

func describe(rules []rule) string {
	leavings := [...]string{1: "nothing", "one heap", "at most one heap", "two heaps", "nothing or two heaps",
		"one or two heaps", "at most two heaps"}
	var moves []string
	for _, r := range rules {
		moves = append(moves, fmt.Sprintf("take %d and leave %s", r.take, leavings[r.leaves]))
	}
	if moves == nil {
		return "There is no move."
	}
	return "From one heap, " + strings.Join(moves, "; or ") + "."
}

type subtractionGame struct {
	*heapGame
	takes []int64
}

func (g subtractionGame) Takes() []int64  { return g.takes }
func (g subtractionGame) Fork() game.Game { return subtractionGame{g.fork(), g.takes} }

func parseSubtraction(list string) (game.Game, error) {
	var takes []int64
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(",， ", r) }) {
		take, err := strconv.ParseInt(word, 10, 64)
		if err != nil || take < 1 || take > largestHeap {
			return nil, fmt.Errorf("subtract:%s: %q is not a whole number from 1 to 10^18", list, word)
		}
		takes = append(takes, take)
	}
	if takes == nil {
		return nil, fmt.Errorf("subtract:%s lists nothing to take: write the counts, as in subtract:1,3,4", list)
	}
	slices.Sort(takes)
	takes = slices.Compact(takes)
	var rules []rule
	for _, take := range takes {
		rules = append(rules, rule{take, leavesNothing | leavesOne})
	}
	list = strings.ReplaceAll(game.At(takes...).String(), " ", ",")
	doc := "From one heap, take one of these counts: " + strings.ReplaceAll(list, ",", ", ") + "."
	return subtractionGame{newHeapGame("subtract:"+list, doc, rules), takes}, nil
}

func newHeapGame(name, doc string, rules []rule) *heapGame {
	spec := &game.Spec{
		Shape:    game.Shape{Kind: game.Numbers, Names: []string{"n"}, Min: []int64{0}, Max: []int64{largestHeap}},
		Judge:    game.DefaultJudge(),
		AllValid: true, NoEndings: true,
		Name: name, Doc: doc, Text: name, Digest: fmt.Sprintf("%x", sha256.Sum256([]byte(name))),
	}
	for _, r := range rules {
		spec.Constants = append(spec.Constants, r.take)
	}
	return (&heapGame{spec: spec, rules: rules}).fork()
}
