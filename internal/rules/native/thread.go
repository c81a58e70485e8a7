package native

import (
	"math/bits"

	"go.starlark.net/starlark"

	"github.com/dabiao/dabiao/internal/problem"
	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
	"github.com/dabiao/dabiao/internal/rules/builtin"
	"github.com/dabiao/dabiao/internal/work"
)

const (
	// A tick is a turn of a loop, or a call.
	ticksPerUnit = 4

	// tankTicks is the work between two looks at the budget: some 30 µs.
	tankTicks = 1 << 14

	// mostTurns is as in package closure.
	mostTurns = 1 << 33

	// stackRoom is how far the stack can grow on one tank, and by the frame that empties it.
	stackRoom = tankTicks*amd64.StackForATick + 2*amd64.MostFrame
)

// gaveUp is the panic, and then the error, of a case that is left to the closures. Its line may be 0.
type gaveUp struct{ line int }

func (gaveUp) Error() string { return "machine code gave up" }

// detours is the work that has gone to built-ins of the interpreter, with the line of the latest.
type detours struct {
	line  int
	ticks int64
}

// A thread runs a program, and is its host.
type thread struct {
	*amd64.Thread
	*program
	*machine
	space  *space
	stores []*store // by table
	names  starlark.StringDict
	meter  *builtin.Meter // of the interpreter's built-ins
	crew
	detours detours

	budget  *work.Budget
	unread  []problem.Value
	printed problem.Answer
	cases   int  // how often it has come to the top of the loop over them
	nesting int  // of the lists that are being exported
	waits   bool // a service has ended its turn
}

func (p *program) newThread(memory *account, names starlark.StringDict) (*thread, error) {
	s, err := memory.newSpace()
	if err != nil {
		return nil, err
	}
	t := &thread{Thread: p.code.NewThread(int(p.bytes / 8)), program: p, space: s, names: names}
	t.machine = at[machine](addressOf(t.Words()))
	t.meter = builtin.NewMeter(builtin.Limits{Steps: work.Unlimited, Memory: memory.limit})
	t.meter.Thread.Print = func(_ *starlark.Thread, line string) { t.printed = append(t.printed, line) }
	return t, nil
}

// close frees all memory.
func (t *thread) close() {
	t.dismiss()
	for _, helper := range t.helpers {
		helper.close()
	}
	for _, s := range t.stores {
		s.close()
	}
	t.space.close()
}

// restart goes back to the top of the file. The tables stay, for the case that they are sealed on the same values.
func (t *thread) restart() {
	for i, table := range t.tables {
		if i == len(t.stores) {
			t.stores = append(t.stores, newStore(t, table))
		}
		t.stores[i].founded, t.stores[i].sealed = 0, 0
		t.stores[i].endCase(false)
	}
	t.Start(int64(t.space.top()))
	t.emptyArena()
	t.cases = 0
}

func (t *thread) emptyArena() {
	t.space.widen(slack, stackRoom)
	t.bottom, t.top = t.space.bottom(), t.space.bottom()
	t.growArena(args{int64(t.top)})
}

// run goes on until the program ends or waits. After an error, the thread can only be closed.
func (t *thread) run(b *work.Budget, first func()) (err error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case gaveUp:
			err = caught
		default:
			panic(caught)
		}
	}()
	t.budget, t.waits = b, false
	t.meter.Reset(b.Context())
	first()
	t.reach = min(b.Left(), mostTurns/ticksPerUnit) * ticksPerUnit
	*t.Fuel() = tankTicks
	t.watchStack()
	for !t.waits {
		switch pause := t.Resume(); pause {
		case amd64.Finished:
			t.waits = true
		case amd64.CallsHost:
			*t.Arg(0) = t.services[*t.Arg(0)](t, args{*t.Arg(1), *t.Arg(2), *t.Arg(3)})
			*t.Fuel() -= 2 * ticksPerUnit
		case amd64.NeedsFuel:
			if err := t.refuel(); err != nil {
				return err
			}
			t.watchCrew()
		case amd64.Pause(smallCells), amd64.Pause(smallKeys):
			return hope(pause)
		default:
			return gaveUp{line: int(pause) - 1}
		}
	}
	return t.refuel()
}

func (t *thread) refuel() error {
	units := (tankTicks - *t.Fuel()) / ticksPerUnit
	*t.Fuel() = tankTicks
	t.watchStack()
	return t.budget.Spend(units)
}

func (t *thread) watchStack() { t.space.widen(0, int64(t.space.top())-*t.Stack()+stackRoom) }

// A service is what the host does for the code. It may panic with gaveUp.
type (
	service func(t *thread, a args) int64
	args    [3]int64
)

// services are those that the library calls by name.
var services = map[string]service{
	"arena":   (*thread).growArena,
	"discard": (*thread).discard,
	"claim":   (*thread).claim,
	"buffer":  (*thread).growBuffer,
	"slots":   onStore((*store).growSlots),
	"box":     onStore((*store).widenBox),
	"settle":  onStore((*store).settle),
	"kept":    func(t *thread, a args) int64 { return t.stores[a[0]].growKept(a[1]) },
	"found":   onValues((*store).found),
	"seal":    onValues((*store).seal),

	"mul_mod": func(_ *thread, a args) int64 {
		high, low := bits.Mul64(uint64(a[0]), uint64(a[1]))
		return int64(bits.Rem64(high, low, uint64(a[2])))
	},
	"is_prime": func(_ *thread, a args) int64 { return oneIf(builtin.IsPrime(a[0])) },
	"divisors": func(t *thread, a args) int64 {
		divisors := builtin.AppendDivisors(nil, a[0])
		made := t.newList(1, len(divisors), listForm)
		copy(span[int64](at[list](made).data, len(divisors)), divisors)
		return int64(made)
	},
}

func onStore(do func(*store)) service {
	return func(t *thread, a args) int64 {
		do(t.stores[a[0]])
		return 0
	}
}

// onValues passes what lies from the top of the arena to an address.
func onValues(do func(*store, []byte)) service {
	return func(t *thread, a args) int64 {
		do(t.stores[a[0]], span[byte](t.top, a[1]-int64(t.top)))
		return 0
	}
}

func oneIf(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// growArena makes the arena reach an address.
func (t *thread) growArena(a args) int64 {
	t.space.widen(min(a[0]-int64(t.bottom), mostAddress)+slack, 0)
	t.limit = t.bottom + address(t.space.arena-slack)
	return 0
}

// discard is told of so many bytes from an address in the arena that will not be read again.
func (t *thread) discard(a args) int64 {
	first := int(a[0] - int64(t.bottom))
	block(t.space.pages).discard(first+commitStep-1, first+int(a[1]))
	return 0
}

func (t *thread) allocate(bytes int64) address {
	start := t.top
	if t.top += address(bytes+7) &^ 7; t.top > t.limit {
		t.growArena(args{int64(t.top)})
	}
	return start
}

// nextCase makes the thread wait.
func (t *thread) nextCase(args) int64 {
	for _, s := range t.stores {
		s.endCase(t.cases == 0)
	}
	t.cases++
	t.waits = true
	return 0
}
