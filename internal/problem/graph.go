package problem

import "fmt"

// graphFault returns the promise of t that the edges break, or "".
func (t Type) graphFault(edges []Value) string {
	leader := make([]int, t.Vertices+1)
	for v := range leader {
		leader[v] = v
	}
	find := func(v int) int {
		for leader[v] != v {
			leader[v] = leader[leader[v]]
			v = leader[v]
		}
		return v
	}
	components, seen := t.Vertices, map[[2]int]bool{}
	for i, edge := range edges {
		u, v := ends(edge)
		if t.Has(Parents) && (v != i+2 || u >= v) {
			return fmt.Sprintf("gives vertex %d the parent %d, which must be less", i+2, u)
		}
		if !t.Has(Directed) {
			u, v = min(u, v), max(u, v)
		}
		switch {
		case t.Has(Simple) && u == v:
			return fmt.Sprintf("has a loop at vertex %d", u)
		case t.Has(Simple) && seen[[2]int{u, v}]:
			return fmt.Sprintf("has the edge %d %d twice", u, v)
		case find(u) != find(v):
			leader[find(u)] = find(v)
			components--
		case t.Has(Acyclic) && !t.Has(Directed):
			return fmt.Sprintf("must have no cycle, and the edge %d %d closes one", u, v)
		}
		if t.Has(Simple) {
			seen[[2]int{u, v}] = true
		}
	}
	switch {
	case t.Has(Connected) && components > 1:
		return fmt.Sprintf("must be connected, and falls into %d parts", components)
	case t.Has(Acyclic|Directed) && hasDirectedCycle(t.Vertices, edges):
		return "must have no cycle, and has one"
	}
	return ""
}

func ends(edge Value) (u, v int) {
	items := Items(edge)
	return int(Clamp(items[0])), int(Clamp(items[1]))
}

// hasDirectedCycle is Kahn's method: what is left once all sources are peeled away holds a cycle.
func hasDirectedCycle(vertices int, edges []Value) bool {
	out, indegree := make([][]int, vertices+1), make([]int, vertices+1)
	for _, edge := range edges {
		u, v := ends(edge)
		out[u] = append(out[u], v)
		indegree[v]++
	}
	var peeled []int
	for v := 1; v <= vertices; v++ {
		if indegree[v] == 0 {
			peeled = append(peeled, v)
		}
	}
	for i := 0; i < len(peeled); i++ {
		for _, v := range out[peeled[i]] {
			if indegree[v]--; indegree[v] == 0 {
				peeled = append(peeled, v)
			}
		}
	}
	return len(peeled) < vertices
}
