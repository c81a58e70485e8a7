package compile

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

// The tests of whole rule files, compiled against interpreted, are in package rules.

// eachMachine runs a test on the machine for this processor, and on the portable one.
func eachMachine(t *testing.T, test func(t *testing.T)) {
	for _, setting := range []string{"native", "portable"} {
		t.Setenv(Setting, setting)
		t.Run(setting, test)
	}
}

type stagedMachine struct {
	machine
	space *space
}

func (m stagedMachine) Words() []int64 { return m.space.words }

// mustStage returns a machine for a function of two parameters, which lie between low and high.
func mustStage(t *testing.T, low, high int64, body func(c *stager, a, b *ir.Expr)) stagedMachine {
	t.Helper()
	const bytes = 1 << 16
	result, err := (&unit{mode: outlining, dataAt: bytes}).stage(func(c *stager) {
		c.main.Params = []ir.Var{c.newVar(), c.newVar()}
		body(c, ir.Read(c.main.Params[0]).Within(low, high), ir.Read(c.main.Params[1]).Within(low, high))
	})
	if err != nil {
		t.Fatal(err)
	}
	s := newSpace(result.main, 0, bytes, 1, 0)
	m, err := s.install(0, result.main)
	if err != nil {
		t.Fatal(err)
	}
	return stagedMachine{m, s}
}

// exactly returns what an operation means in Starlark, or nil where that is an error or far too large.
func exactly(op ir.Op, a, b int64) *big.Int {
	x, y, z := big.NewInt(a), big.NewInt(b), new(big.Int)
	switch {
	case (op == ir.Div || op == ir.Mod) && b != 0:
		rest := new(big.Int)
		if z.QuoRem(x, y, rest); rest.Sign()*y.Sign() < 0 {
			z, rest = z.Sub(z, big.NewInt(1)), rest.Add(rest, y)
		}
		return map[ir.Op]*big.Int{ir.Div: z, ir.Mod: rest}[op]
	case op == ir.Shl && b >= 0 && b < 64:
		return z.Lsh(x, uint(b))
	case op == ir.Shr && b >= 0 && b < math.MaxInt32:
		return z.Rsh(x, uint(b))
	}
	return map[ir.Op]*big.Int{
		ir.Add: new(big.Int).Add(x, y), ir.Sub: new(big.Int).Sub(x, y), ir.Mul: new(big.Int).Mul(x, y),
		ir.And: big.NewInt(a & b), ir.Or: big.NewInt(a | b), ir.Xor: big.NewInt(a ^ b),
		ir.Min: big.NewInt(min(a, b)), ir.Max: big.NewInt(max(a, b)),
	}[op]
}

// A result must be exact and within its bounds. The code may give up only at the very ends of 64 bits.
func TestArithmeticIsExactOrGivesUp(t *testing.T) {
	edges := []int64{0, 1, 2, 7, 10, 63, 64, 1000003, 1<<31 - 1, 1 << 31, 3037000500, 1<<32 - 1, 1 << 62, math.MaxInt64}
	for _, n := range slices.Clone(edges) {
		edges = append(edges, -n, -n-1)
	}
	ops := []ir.Op{ir.Add, ir.Sub, ir.Mul, ir.Div, ir.Mod, ir.Shl, ir.Shr, ir.And, ir.Or, ir.Xor, ir.Min, ir.Max}
	eachMachine(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		edge := func() int64 { return edges[random.IntN(len(edges))] }
		for trial := range 1200 {
			op, ends, constant := ops[trial%len(ops)], []int64{edge(), edge()}, edge()
			slices.Sort(ends)
			which := random.IntN(3) // of the operands is the constant; 2 for neither
			var result *ir.Expr
			m := mustStage(t, ends[0], ends[1], func(c *stager, a, b *ir.Expr) {
				operands := []*ir.Expr{a, b, nil}
				operands[which] = ir.Int(constant)
				result = c.arithmetic(op, operands[0], operands[1])
				c.store(zero, zero, result)
			})
			for range 40 {
				args := []int64{min(max(edge(), ends[0]), ends[1]), min(max(edge(), ends[0]), ends[1]), 0}
				args[which] = constant
				want := exactly(op, args[0], args[1])
				fault, err := m.Run(nil, args[:2]...)
				got, plain := m.Words()[0], want != nil && want.BitLen() < 63 && args[0] != math.MinInt64
				if err != nil || fault != 0 && plain ||
					fault == 0 &&
						(want == nil || want.Cmp(big.NewInt(got)) != 0 || got < result.Low || got > result.High) {
					t.Fatalf("%v on %v within %v: got %d, fault %d, %v; want %v", result, args[:2], ends, got, fault,
						err, want)
				}
			}
		}
	})
}

// Within nested loops, a test of a remainder becomes a product.
func TestRemaindersAreTestedExactly(t *testing.T) {
	const turns, most = 40, math.MaxInt32
	eachMachine(t, func(t *testing.T) {
		for _, by := range []int64{3, 6, 7, 10, 1000003, most - 1, most} {
			for _, rest := range []int64{-1, 0, 2, by - 1, by} {
				m := mustStage(t, 0, most, func(c *stager, from, to *ir.Expr) {
					c.count(zero, one, func(*ir.Expr) {
						c.count(from, to, func(n *ir.Expr) {
							c.store(zero, n.Minus(from), c.arithmetic(ir.Mod, n, ir.Int(by)).Equals(ir.Int(rest)))
						})
					})
				})
				for _, from := range []int64{0, min(max(by-turns/2, 0), most-turns), most - turns} {
					fault, err := m.Run(nil, from, from+turns)
					for i, got := range m.Words()[:turns] {
						if n := from + int64(i); fault != 0 || err != nil || (got != 0) != (n%by == rest) {
							t.Fatalf("%d %% %d == %d: got %d, fault %d, %v", n, by, rest, got, fault, err)
						}
					}
				}
			}
		}
	})
}

// More variables live through this loop, and through its call of the host, than there are registers.
func TestManyLiveVariables(t *testing.T) {
	const count, turns = 25, 9
	want := make([]int64, count)
	for turn := range int64(turns) {
		for i := range want {
			want[i] += want[(i+count-1)%count] ^ (turn + int64(i))
		}
		if want[0]++; turn == 2 || turn == 3 || turn == 5 || turn == 7 {
			want[0]++
		}
	}
	eachMachine(t, func(t *testing.T) {
		m := mustStage(t, 0, turns, func(c *stager, from, to *ir.Expr) {
			var all []register
			for range count {
				all = append(all, c.newRegister(zero))
			}
			c.count(from, to, func(turn *ir.Expr) {
				for i, r := range all {
					r.set(r.peek().Plus(all[(i+count-1)%count].peek().Xor(turn.Plus(ir.Int(i)))))
				}
				all[0].set(c.host(hostIsPrime, turn).Plus(one).Plus(all[0].peek()))
			})
			for i, r := range all {
				c.store(zero, ir.Int(i), r.peek())
			}
		})
		if fault, err := m.Run(new(host), 0, turns); fault != 0 || err != nil ||
			!slices.Equal(m.Words()[:count], want) {
			t.Errorf("got %v, fault %d, %v; want %v", m.Words()[:count], fault, err, want)
		}
	})
}

func TestAddressesOutOfMemoryStopTheCode(t *testing.T) {
	eachMachine(t, func(t *testing.T) {
		m := mustStage(t, math.MinInt64, math.MaxInt64, func(c *stager, address, v *ir.Expr) {
			c.storeBytes(ir.Heap, address, v, wordBytes)
		})
		size := wordBytes * int64(len(m.Words()))
		for address, allowed := range map[int64]bool{0: true, size - 8: true, size - 7: false, size: false, -8: false} {
			if fault, err := m.Run(nil, address, 1); (fault == 0 && err == nil) != allowed {
				t.Errorf("a store at %d of %d bytes: fault %d, %v", address, size, fault, err)
			}
		}
	})
}
