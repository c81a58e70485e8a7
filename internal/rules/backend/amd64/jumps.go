package amd64

import "slices"

// straighten returns the order in which to write some steps, without the jumps that can be spared. It changes where
// the others lead.
func straighten(steps []step, order []int) []int {
	jumps := func(s *step) bool { return s.op == opJump || s.op == opBranch || s.checked }
	onward, used := map[int]int{}, map[int]bool{} // onward has the labels at which there is only a jump
	for at, next := len(order)-1, (*step)(nil); at >= 0; at-- {
		if s := &steps[order[at]]; s.op != opLabel {
			next = s
		} else if next != nil && next.op == opJump {
			onward[s.label] = next.label
		}
	}
	for _, i := range order {
		if s := &steps[i]; jumps(s) {
			for next, ok := onward[s.label]; ok; next, ok = onward[next] { // they form no circle, since each loop ticks
				s.label = next
			}
			used[s.label] = true
		}
	}
	var kept []int
	for _, i := range order {
		s, n := &steps[i], len(kept)
		switch isLabel := s.op == opLabel || s.op == opTop; {
		case isLabel && !used[s.label], !isLabel && s.op != opReturn && n > 0 && steps[kept[n-1]].op == opJump:
			continue
		case isLabel:
			kept = fallInto(steps, kept, s.label)
		}
		kept = append(kept, i)
	}
	return kept
}

// fallInto spares a jump to the label that comes next, and turns a branch over a jump into one branch.
func fallInto(steps []step, kept []int, label int) []int {
	last := len(kept) - 1
	for last >= 0 && steps[kept[last]].op == opLabel {
		last--
	}
	if last < 1 || steps[kept[last]].op != opJump {
		return kept
	}
	jump, before := &steps[kept[last]], &steps[kept[last-1]]
	if jump.label != label {
		if before.op != opBranch || before.label != label {
			return kept
		}
		before.test, before.label = before.test.negated(), jump.label
	}
	return slices.Delete(kept, last, last+1)
}
