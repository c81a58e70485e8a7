package native

import (
	"sync"
	"sync/atomic"

	"github.com/dabiao/dabiao/internal/rules/backend/amd64"
)

const (
	// helpAfter is how many tanks a shared loop runs alone. A shorter one is not worth another thread.
	helpAfter = 16

	// sharesForAThread is into how many stretches the turns of a loop are cut, so that the threads end together.
	sharesForAThread = 128
)

// A crew is what a thread has for sharing loops.
type crew struct {
	jobs    int
	helpers []*thread
	outset  *amd64.Thread // the thread as it stood before the loop,
	stack   []byte        // and its stack
	loop    *sharedLoop
	helps   bool
}

// A sharedLoop is one run of such a loop.
type sharedLoop struct {
	next    atomic.Int64 // the first turn that nobody has claimed
	threads int64
	tanks   int
	working sync.WaitGroup
	failed  atomic.Bool

	lock   sync.Mutex
	totals []address // those of the helpers that have ended
}

// fork notes how the thread stands before a shared loop. It gives 0, where a helper gets 1.
func (t *thread) fork(args) int64 {
	t.loop = &sharedLoop{threads: 1}
	if t.jobs > 1 && isUnlimited(t.budget) {
		if t.outset == nil {
			t.outset = t.code.NewThread(len(t.Words()))
		}
		t.outset.CopyFrom(t.Thread)
		t.stack = append(t.stack[:0], span[byte](address(*t.Stack()), int64(t.space.top())-*t.Stack())...)
		t.loop.threads = int64(t.jobs)
	}
	return 0
}

// watchCrew is called with each tank.
func (t *thread) watchCrew() {
	loop := t.loop
	if loop != nil && loop.failed.Load() {
		panic(gaveUp{})
	} else if loop == nil || t.helps || t.space.cases.Load() > 1 { // other cases keep the cores busy
		return
	}
	if loop.tanks++; loop.tanks != helpAfter {
		return
	}
	affordable := (t.space.limit - t.space.used.Load()) / (4 * commitStep)
	for int64(len(t.helpers)) < min(loop.threads-1, affordable) {
		helper, err := t.newThread(t.space.account, t.names)
		if err != nil {
			break
		}
		t.helpers = append(t.helpers, helper)
	}
	for _, helper := range t.helpers[:min(len(t.helpers), int(loop.threads)-1)] {
		loop.working.Go(func() {
			if helper.run(t.budget, func() { helper.imitate(t, loop) }) != nil {
				loop.failed.Store(true)
			}
		})
	}
}

// imitate puts a helper where the thread stood before the loop.
func (t *thread) imitate(leader *thread, loop *sharedLoop) {
	t.CopyFrom(leader.outset)
	t.emptyArena()
	t.space.widen(0, int64(len(leader.stack)))
	*t.Stack(), *t.Arg(0) = int64(t.space.top())-int64(len(leader.stack)), 1
	copy(span[byte](address(*t.Stack()), len(leader.stack)), leader.stack)
	t.loop, t.helps = loop, true
}

// claim gives the first of the next turns for this thread, of that many in all.
func (t *thread) claim(a args) int64 {
	total, share := a[0], max(a[0], 1)
	if t.loop.threads > 1 {
		share = 1 + total/(sharesForAThread*t.loop.threads)
	}
	first := t.loop.next.Add(share) - share
	t.last = min(first+share, total)
	return first
}

// join takes the totals of a helper, and ends it. To the thread itself it gives those of each helper, and then 0.
func (t *thread) join(a args) int64 {
	loop := t.loop
	if t.helps {
		loop.lock.Lock()
		defer loop.lock.Unlock()
		loop.totals, t.waits = append(loop.totals, address(a[0])), true
		return 0
	}
	if loop.working.Wait(); loop.failed.Load() {
		panic(gaveUp{})
	} else if len(loop.totals) == 0 {
		t.loop = nil
		return 0
	}
	totals := loop.totals[0]
	loop.totals = loop.totals[1:]
	return int64(totals)
}

// dismiss stops the helpers.
func (t *thread) dismiss() {
	if t.loop != nil && !t.helps {
		t.loop.failed.Store(true)
		t.loop.working.Wait()
	}
}
