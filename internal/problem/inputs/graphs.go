package inputs

import (
	"math"
	"math/rand/v2"

	"github.com/dabiao/dabiao/internal/problem"
)

// A treeShape gives the parent of vertex v > 0 among n vertices. It is less than v.
type treeShape func(r *rand.Rand, v, n int) int

var treeShapes = []treeShape{
	randomTree, randomTree, randomTree, deepTree, deepTree, path, star, binaryTree, caterpillar, broom, spider,
}

func randomTree(r *rand.Rand, v, _ int) int { return r.IntN(v) }
func deepTree(r *rand.Rand, v, _ int) int   { return v - 1 - r.IntN(min(v, 3)) }
func path(_ *rand.Rand, v, _ int) int       { return v - 1 }
func star(_ *rand.Rand, _, _ int) int       { return 0 }
func binaryTree(_ *rand.Rand, v, _ int) int { return (v - 1) / 2 }
func broom(_ *rand.Rand, v, n int) int      { return min(v-1, n/2) }
func spider(_ *rand.Rand, v, _ int) int     { return max(v-3, 0) }

func caterpillar(r *rand.Rand, v, n int) int {
	if v <= n/2 {
		return v - 1
	}
	return r.IntN(n/2 + 1)
}

// An edge joins two vertices, which count from 0.
type edge struct {
	from, to int
	weight   problem.Value // nil where there is none yet
}

// A graphShape suggests about m edges on n vertices; mend drops those that the type forbids, and adds what is missing.
type graphShape func(p *pen, n, m int) []edge

var graphShapes = []graphShape{randomGraph, randomGraph, tree, tree, cycles, circulant, bipartite, lattice, clique, band}

func randomGraph(*pen, int, int) []edge { return nil }

func tree(p *pen, n, _ int) (edges []edge) {
	parent := pick(p.style, treeShapes)
	for v := 1; v < n; v++ {
		edges = append(edges, edge{from: parent(p.chance, v, n), to: v})
	}
	return edges
}

// cycles covers the vertices with disjoint cycles.
func cycles(p *pen, n, _ int) (edges []edge) {
	const shortest = 3
	longest := pick(p.style, []int{3, n, n}) + 1
	for first := 0; first < n; {
		length := shortest + p.chance.IntN(longest)
		if first+length+shortest > n {
			length = n - first
		}
		for i := range length {
			edges = append(edges, edge{from: first + i, to: first + (i+1)%length})
		}
		first += length
	}
	return edges
}

// circulant is regular wherever m allows it.
func circulant(_ *pen, n, m int) (edges []edge) {
	for i := range m {
		step := 1 + i/n
		if m-i <= n/2 && m%n == n/2 {
			step = n / 2
		}
		edges = append(edges, edge{from: i % n, to: (i + step) % n})
	}
	return edges
}

func bipartite(p *pen, n, m int) (edges []edge) {
	for range 2 * m {
		edges = append(edges, edge{from: p.chance.IntN((n + 1) / 2), to: n - 1 - p.chance.IntN(max(n/2, 1))})
	}
	return edges
}

func lattice(_ *pen, n, _ int) (edges []edge) {
	width := int(math.Sqrt(float64(n)))
	for v := 1; v < n; v++ {
		if v%width > 0 {
			edges = append(edges, edge{from: v - 1, to: v})
		}
		if v >= width {
			edges = append(edges, edge{from: v - width, to: v})
		}
	}
	return edges
}

func clique(_ *pen, n, m int) (edges []edge) {
	for v := 1; v < n && len(edges) < m; v++ {
		for u := range v {
			edges = append(edges, edge{from: u, to: v})
		}
	}
	return edges
}

// band joins vertices that are close, which makes long paths.
func band(p *pen, n, m int) (edges []edge) {
	for range m {
		from := p.chance.IntN(n)
		edges = append(edges, edge{from: from, to: min(from+1+p.chance.IntN(2+m/n), n-1)})
	}
	return edges
}

// graph draws edges in some shape, and mostly hides that shape by shuffling the labels and the edges.
func (p *pen) graph(t problem.Type) problem.Value {
	n, shape := t.Vertices, pick(p.style, graphShapes)
	if t.Has(problem.Acyclic) && !t.Has(problem.Directed) {
		shape = tree
	}
	relabel, keepRoot, turn := p.style.IntN(4) > 0, p.style.IntN(2) == 0, p.style.IntN(2) == 0
	if n == 0 {
		return t.Make(nil)
	}
	edges := shape(p, n, int(problem.Clamp(t.Min)))
	if !relabel || t.Has(problem.Parents) {
		return p.mend(t, edges)
	}
	labels := p.chance.Perm(n)
	for v, label := range labels {
		if keepRoot && label == 0 {
			labels[0], labels[v] = 0, labels[0]
		}
	}
	for i, e := range edges {
		if (turn || !t.Has(problem.Directed)) && p.chance.IntN(2) == 0 {
			e.from, e.to = e.to, e.from
		}
		edges[i] = edge{from: labels[e.from], to: labels[e.to]}
	}
	p.chance.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	return p.mend(t, edges)
}
