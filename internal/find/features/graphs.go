package features

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/law"
	"github.com/dabiao/dabiao/internal/problem"
)

// A graph holds the neighbours of the vertices 1 to n.
type graph [][]int

// subtreeValues give each vertex of a rooted tree a value, from those of its children.
var subtreeValues = []struct {
	helper string
	cost   int
	value  func(children []int64) int64
}{
	{"subtree_sizes", 2, func(c []int64) int64 { return 1 + reduce(law.Add)(c) }},
	{"subtree_heights", 2, func(c []int64) int64 { return truth(len(c) > 0) + reduce(law.Max)(c) }},
	{"subtree_wins", 2, func(c []int64) int64 { return truth(slices.Contains(c, 0)) }},
	{"subtree_mexes", 3, func(c []int64) int64 { return mexFrom(c, 0) }},
	{"subtree_nimbers", 2, func(c []int64) (sum int64) {
		for _, x := range c {
			sum ^= x + 1
		}
		return sum
	}},
}

func (v viewer) addGraph(t problem.Type) {
	if len(t.Of[0].Of) > 2 {
		v.addColumn(t.Of[0], 2)
	}
	lengths := v.Fields[v.field].Lengths
	order := lengths[len(lengths)-1] // the field that counts the vertices
	if order < 0 {
		return
	}
	near := fmt.Sprintf("neighbours(%s, %s)", v.Fields[order].Name, v.name)
	add := func(name, family, text string, cost int, read func(g graph, c problem.Case) []int64) *Feature {
		f := v.view(name, family, text, cost, true, nil)
		f.read = func(c problem.Case) []int64 { return read(newGraph(c.Values[order], c.Values[v.field]), c) }
		f.unordered, f.perVertex = true, true
		return f
	}
	add("degrees", "", "degrees("+near+")", 1, func(g graph, _ problem.Case) (degrees []int64) {
		for _, others := range g[1:] {
			degrees = append(degrees, int64(len(others)))
		}
		return degrees
	})
	if !t.Has(problem.Connected) {
		add("components", "", "component_sizes("+near+")", 1, func(g graph, _ problem.Case) []int64 { return g.componentSizes() }).perVertex = false
	}
	if t.Has(problem.Tree) {
		add("longest_path", "", "diameter("+near+")", 2, func(g graph, _ problem.Case) []int64 {
			order, _ := g.search(1)
			return []int64{slices.Max(g.distances(order[len(order)-1]))}
		}).IsList = false
	}
	for name, root := range v.roots(order) {
		add("distances", "distances", fmt.Sprintf("distances(%s, %s)", near, name), 1,
			func(g graph, c problem.Case) []int64 { return g.distances(root(c)) })
		if !t.Has(problem.Tree) {
			continue
		}
		for _, s := range subtreeValues {
			text := fmt.Sprintf("%s(%s, %s)", s.helper, near, name)
			add(s.helper, s.helper, text, s.cost, func(g graph, c problem.Case) []int64 { return g.foldUp(root(c), s.value) })
			branches := strings.Replace(s.helper, "subtree", "branch", 1)
			add(branches, branches, fmt.Sprintf("of_branches(%s, %s, %s)", near, name, text), s.cost+1,
				func(g graph, c problem.Case) []int64 { return g.around(root(c), g.foldUp(root(c), s.value)) }).perVertex = false
		}
	}
}

// roots yields the vertices that the input singles out: 1, n, and each number that lies between.
func (v viewer) roots(order int) func(yield func(string, func(problem.Case) int) bool) {
	return func(yield func(string, func(problem.Case) int) bool) {
		yield("1", func(problem.Case) int { return 1 })
		for field, t := range v.Types {
			if t.Kind == problem.Int && problem.Clamp(t.Min) >= 1 && problem.Clamp(t.Max) <= int64(v.Types[v.field].Vertices) &&
				slices.Contains(v.Fields[field].Uses, order) || field == order {
				yield(v.Fields[field].Name, func(c problem.Case) int { return int(problem.Clamp(c.Values[field])) })
			}
		}
	}
}

func newGraph(vertices, edges problem.Value) graph {
	g := make(graph, problem.Clamp(vertices)+1)
	for _, edge := range problem.Items(edges) {
		u, v := int(problem.Clamp(problem.Items(edge)[0])), int(problem.Clamp(problem.Items(edge)[1]))
		g[u], g[v] = append(g[u], v), append(g[v], u)
	}
	return g
}

// search returns the vertices that root reaches, nearest first, and the one before each.
func (g graph) search(root int) (order, parents []int) {
	if parents = make([]int, len(g)); root < len(g) {
		order, parents[root] = []int{root}, root
	}
	for i := 0; i < len(order); i++ {
		for _, w := range g[order[i]] {
			if parents[w] == 0 {
				order, parents[w] = append(order, w), order[i]
			}
		}
	}
	return order, parents
}

func (g graph) distances(root int) []int64 {
	far := slices.Repeat([]int64{-1}, len(g))
	order, parents := g.search(root)
	for _, v := range order {
		far[v] = far[parents[v]] + 1
	}
	return far[1:]
}

func (g graph) foldUp(root int, value func([]int64) int64) []int64 {
	values, children := make([]int64, len(g)), make([][]int64, len(g))
	order, parents := g.search(root)
	for _, v := range slices.Backward(order) {
		values[v] = value(children[v])
		children[parents[v]] = append(children[parents[v]], values[v])
	}
	return values[1:]
}

// around returns the values of the neighbours of a vertex.
func (g graph) around(v int, values []int64) (chosen []int64) {
	if v >= len(g) {
		return nil
	}
	for _, w := range g[v] {
		chosen = append(chosen, values[w-1])
	}
	return chosen
}

func (g graph) componentSizes() (sizes []int64) {
	seen := make([]bool, len(g))
	for root := 1; root < len(g); root++ {
		if !seen[root] {
			order, _ := g.search(root)
			for _, v := range order {
				seen[v] = true
			}
			sizes = append(sizes, int64(len(order)))
		}
	}
	return sizes
}
