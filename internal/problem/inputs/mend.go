package inputs

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
)

// mend returns a graph of t with as many of those edges as it can keep, in their order.
// Where t has no graph with its count of edges, the result breaks t.
func (p *pen) mend(t problem.Type, edges []edge) problem.Value {
	n, m := t.Vertices, int(problem.Clamp(t.Min))
	if n == 0 {
		return t.Make(nil)
	} else if t.Has(problem.Parents) {
		return p.writeEdges(t, p.parentEdges(n, edges))
	}
	g := &mending{Type: t, leader: make([]int, n), seen: map[[2]int]bool{}}
	for v := range g.leader {
		g.leader[v] = v
	}
	if t.Has(problem.Directed | problem.Acyclic) {
		g.rank = p.ranks(n, edges)
	}
	taken := make([]bool, len(edges))
	if t.Has(problem.Connected) || g.isForest() {
		for i := range edges {
			taken[i] = g.count < m && g.find(edges[i].from) != g.find(edges[i].to) && g.add(&edges[i])
		}
		order := p.chance.Perm(n)
		for i := 1; i < n && g.count < m; i++ {
			if e := (edge{from: order[p.chance.IntN(i)], to: order[i]}); g.find(e.from) != g.find(e.to) && g.add(&e) {
				edges, taken = append(edges, e), append(taken, true)
			}
		}
	}
	var kept []edge
	for i, e := range edges {
		if taken[i] || g.count < m && g.add(&e) {
			kept = append(kept, e)
		}
	}
	return p.writeEdges(t, p.topUp(g, kept, m))
}

// A mending is a graph in the making.
type mending struct {
	problem.Type
	leader []int
	rank   []int // of each vertex in the order that a directed acyclic graph follows
	seen   map[[2]int]bool
	count  int
}

func (g *mending) isForest() bool { return g.Has(problem.Acyclic) && !g.Has(problem.Directed) }

func (g *mending) find(v int) int {
	for g.leader[v] != v {
		g.leader[v] = g.leader[g.leader[v]]
		v = g.leader[v]
	}
	return v
}

// add takes e if the type allows it, turning it round if need be.
func (g *mending) add(e *edge) bool {
	if g.rank != nil && g.rank[e.from] > g.rank[e.to] {
		e.from, e.to = e.to, e.from
	}
	ends := [2]int{e.from, e.to}
	if !g.Has(problem.Directed) {
		ends = [2]int{min(e.from, e.to), max(e.from, e.to)}
	}
	switch {
	case e.from == e.to && g.Form&(problem.Simple|problem.Acyclic) != 0, g.seen[ends]:
		return false
	case g.isForest() && g.find(e.from) == g.find(e.to):
		return false
	case g.Has(problem.Simple) && !g.isForest():
		g.seen[ends] = true
	}
	g.leader[g.find(e.from)] = g.find(e.to)
	g.count++
	return true
}

// topUp adds random edges until there are m. In a dense graph it goes through all pairs, since few are free.
func (p *pen) topUp(g *mending, edges []edge, m int) []edge {
	n := g.Vertices
	dense := g.Has(problem.Simple) && n*n <= 8*m
	if g.count == m || g.isForest() || n == 1 && g.Has(problem.Acyclic) {
		return edges
	}
	var pairs []int
	if dense {
		pairs = p.chance.Perm(n * n)
	}
	for i := 0; g.count < m && (!dense || i < len(pairs)); i++ {
		e := edge{from: p.chance.IntN(n), to: p.chance.IntN(n)}
		if dense {
			e = edge{from: pairs[i] / n, to: pairs[i] % n}
		}
		if g.add(&e) {
			edges = append(edges, e)
		}
	}
	return edges
}

// ranks orders the vertices so that all edges lead forward, if they have no cycle.
func (p *pen) ranks(n int, edges []edge) []int {
	out, indegree := make([][]int, n), make([]int, n)
	for _, e := range edges {
		out[e.from] = append(out[e.from], e.to)
		indegree[e.to]++
	}
	rank := p.chance.Perm(n)
	peeled := slices.DeleteFunc(p.chance.Perm(n), func(v int) bool { return indegree[v] > 0 })
	for i := 0; i < len(peeled); i++ {
		rank[peeled[i]] = i - n
		for _, v := range out[peeled[i]] {
			if indegree[v]--; indegree[v] == 0 {
				peeled = append(peeled, v)
			}
		}
	}
	return rank
}

// parentEdges gives each vertex but the first one edge from a lesser vertex.
func (p *pen) parentEdges(n int, edges []edge) []edge {
	tree := make([]edge, n)
	for _, e := range edges {
		if e.from < e.to && tree[e.to].to == 0 {
			tree[e.to] = e
		}
	}
	for v := 1; v < n; v++ {
		if tree[v].to == 0 {
			tree[v] = edge{from: p.chance.IntN(v), to: v}
		}
	}
	return tree[1:]
}

// writeEdges returns the value of those edges, with weights where t has them.
func (p *pen) writeEdges(t problem.Type, edges []edge) problem.Value {
	columns, items := t.Of[0].Of, make([]problem.Value, len(edges))
	if len(columns) > 2 && len(edges) > 0 {
		p.pattern(problem.Type{Of: columns[2:]})(items)
	}
	for i, e := range edges {
		row := append(make(starlark.Tuple, 0, len(columns)), starlark.MakeInt(e.from+1), starlark.MakeInt(e.to+1))
		if e.weight != nil {
			row = append(row, p.fit(columns[2], e.weight))
		} else if len(columns) > 2 {
			row = append(row, items[i])
		}
		items[i] = row
	}
	return t.Make(items)
}

// fitGraph is fit for a graph. Vertices that are too many go at p.at, and their edges go to the vertex before them.
func (p *pen) fitGraph(t problem.Type, items []problem.Value) problem.Value {
	surplus := -t.Vertices
	for _, item := range items {
		surplus = max(surplus, int(magnitudeOf(item.(starlark.Tuple)[:2]))-t.Vertices)
	}
	first := min(p.at, t.Vertices)
	vertex := func(v problem.Value) int {
		n := max(int(problem.Clamp(v))-1, 0)
		if surplus > 0 && n >= first {
			return max(n-surplus, first-1, 0)
		}
		return n
	}
	if extra := len(items) - int(problem.Clamp(t.Max)); extra > 0 && surplus <= 0 {
		items = p.resize(t.Of[0], items, len(items)-extra)
	}
	edges := make([]edge, len(items))
	for i, item := range items {
		row := item.(starlark.Tuple)
		if edges[i] = (edge{from: vertex(row[0]), to: vertex(row[1])}); len(row) > 2 {
			edges[i].weight = row[2]
		}
	}
	return p.mend(t, edges)
}
