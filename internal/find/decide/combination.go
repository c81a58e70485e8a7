package decide

import "github.com/dabiao/dabiao/internal/law"

// A combination is a sum of multiples of terms and a constant, over a denominator.
type combination struct {
	terms                 []*term
	factors               []int64
	constant, denominator int64
}

// at returns the numerator on one sample.
func (c combination) at(sample int) int64 {
	sum := c.constant
	for i, t := range c.terms {
		sum += c.factors[i] * t.values[sample]
	}
	return sum
}

func (c combination) cost() int {
	cost := len(c.terms) - 1 + constantCost(c.constant) + constantCost(c.denominator-1)
	for i, t := range c.terms {
		cost += t.cost + constantCost(max(c.factors[i], -c.factors[i])-1)
	}
	return cost
}

// node writes what is added first, and then what is taken away.
func (c combination) node() *law.Node {
	var sum *law.Node
	for i, t := range c.terms {
		if c.factors[i] > 0 && sum == nil {
			sum = times(c.factors[i], t.node)
		} else if c.factors[i] > 0 {
			sum = law.Apply(law.Add, sum, times(c.factors[i], t.node))
		}
	}
	constant := c.constant
	if sum == nil {
		sum, constant = law.Int(constant), 0
	}
	for i, t := range c.terms {
		if c.factors[i] < 0 {
			sum = law.Apply(law.Sub, sum, times(-c.factors[i], t.node))
		}
	}
	if sum = law.Plus(sum, constant); c.denominator > 1 {
		sum = law.Apply(law.Div, sum, law.Int(c.denominator))
	}
	return sum
}

// div rounds down, as a law does.
func div(x, y int64) int64 {
	quotient, _ := law.Binary(law.Div)(x, y)
	return quotient
}

func times(factor int64, n *law.Node) *law.Node {
	if factor == 1 {
		return n
	}
	return law.Apply(law.Mul, law.Int(factor), n)
}
