package inner

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/builtin"
)

// walkTrials are enough to see whether something holds of all moves, such as that the order of a list does not matter.
const walkTrials = 40

// within returns the values so many levels inside an item of a state.
func within(state starlark.Tuple, item, depth int) []starlark.Value {
	values := []starlark.Value{state[item]}
	for range depth {
		values = flatMap(values, itemsOf)
	}
	return values
}

func lengths(item, depth int) measure {
	return func(state starlark.Tuple) []int64 {
		return mapped(within(state, item, depth), func(v starlark.Value) int64 { return int64(starlark.Len(v)) })
	}
}

func integers(item, depth int) measure {
	return func(state starlark.Tuple) []int64 { return mapped(within(state, item, depth), problem.Clamp) }
}

// isLengthAt reports whether an item of the state is always the length of the first, or of the lists so deep in it.
func (s *subject) isLengthAt(item, depth int) bool {
	return s.forms[item].plain() && all(s.seen, func(state starlark.Tuple) bool {
		return all(lengths(0, depth)(state), func(length int64) bool { return length == problem.Clamp(state[item]) })
	})
}

// sameLengths reports whether the lists within an item are equally long, in each of some states.
func sameLengths(item int, states []starlark.Tuple) bool {
	return all(states, func(state starlark.Tuple) bool { return len(slices.Compact(lengths(item, 1)(state))) <= 1 })
}

func isSorted(item int, states []starlark.Tuple) bool {
	return all(states, func(state starlark.Tuple) bool {
		return sortedItems(state[item]).String() == starlark.Tuple(itemsOf(state[item])).String()
	})
}

func isDistinct(item int, states []starlark.Tuple) bool {
	return all(states, func(state starlark.Tuple) bool {
		return len(slices.Compact(mapped(sortedItems(state[item]), starlark.Value.String))) == starlark.Len(state[item])
	})
}

// sortedItems returns the items of a list upward, or as they are if they cannot be compared.
func sortedItems(list starlark.Value) starlark.Tuple {
	return slices.SortedStableFunc(slices.Values(itemsOf(list)), func(a, b starlark.Value) int {
		if less, _ := starlark.Compare(syntax.LT, a, b); less {
			return -1
		} else if more, _ := starlark.Compare(syntax.GT, a, b); more {
			return 1
		}
		return 0
	})
}

// ignoresOrder reports whether sorting a list leaves its moves the same, but for their order.
func (s *subject) ignoresOrder() bool {
	options := func(r *run, list starlark.Value) string {
		result := r.apply(starlark.Tuple{list})
		if _, ends := result.(builtin.Ending); ends {
			return result.String()
		}
		return setOf(mapped(s.moves(result), func(parts []starlark.Tuple) string {
			return setOf(mapped(parts, func(args starlark.Tuple) string { return sortedItems(args[0]).String() }))
		}))
	}
	return s.onWalks(func(r *run, args starlark.Tuple) bool { return options(r, args[0]) == options(r, sortedItems(args[0])) })
}

func setOf(texts []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(texts))), ";")
}

// onWalks reports whether something holds where the last walks began, and halfway along them.
func (s *subject) onWalks(holds func(r *run, args starlark.Tuple) bool) bool {
	walked := slices.DeleteFunc(slices.Clone(s.runs), func(r *run) bool { return len(r.steps) == 0 })
	return len(walked) > 0 && all(walked[max(0, len(walked)-walkTrials):], func(r *run) bool {
		return holds(r, r.steps[0].from) && holds(r, r.steps[len(r.steps)/2].to)
	})
}
