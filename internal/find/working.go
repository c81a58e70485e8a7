package find

import "math/rand/v2"

// A workingSet is the samples that the search holds at once.
type workingSet struct {
	src     *Source
	samples []Sample
	taken   map[int]bool // their places in the source
	random  *rand.Rand
}

// newWorkingSet draws the simplest samples, where exceptions live, and then samples of every size.
// Rare values get a fair share, each with a neighbour, since near misses tell the most.
func newWorkingSet(src *Source) *workingSet {
	const simplest, initial, classes = 40, workingSize * 5 / 8, 8
	w := &workingSet{src: src, taken: map[int]bool{}, random: rand.New(rand.NewPCG(1, 2))}
	var byValue [classes][]int
	for i, sample := range src.All() {
		if i >= maxTestedSamples {
			break
		}
		if i < simplest || src.Len() <= workingSize {
			w.take(i)
		}
		class := min(uint64(sample.Value), classes-1)
		byValue[class] = append(byValue[class], i)
	}
	for tries := 0; len(w.samples) < initial && tries < 20*initial; tries++ {
		places := byValue[tries%classes]
		if len(places) == 0 {
			continue
		}
		i := places[w.random.IntN(max(1, len(places)>>w.random.IntN(4)))]
		if w.take(i) && w.random.IntN(4) == 0 {
			w.take(min(i+1, src.Len()-1))
		}
	}
	return w
}

// take adds the sample at a place, in place of a random one where the set is full.
func (w *workingSet) take(place int) bool {
	sample := w.src.sample(place)
	far := magnitude(sample.Items) > largestWorkingItem
	if w.taken[place] || sample.Value == Missing || far && len(w.samples) > 0 {
		return false
	}
	w.taken[place] = true
	if len(w.samples) < workingSize {
		w.samples = append(w.samples, sample)
	} else {
		w.samples[workingSize/8+w.random.IntN(workingSize/2)] = sample
	}
	return true
}

// addMisfits takes in some of the samples that f gets wrong, the first ones and a spread, and says how many.
func (w *workingSet) addMisfits(f Formula) (added int) {
	const first, spread, enough = 8, 24, 5000
	var places []int
	for i := range w.src.Misfits(f) {
		if places = append(places, i); len(places) == enough {
			break
		}
	}
	for i := range min(len(places), first+spread) {
		if i >= first {
			i += w.random.IntN(len(places) - i)
		}
		if w.take(places[i]) {
			added++
		}
	}
	return added
}

func (w *workingSet) targets() []int64 {
	targets := make([]int64, len(w.samples))
	for i, sample := range w.samples {
		targets[i] = sample.Value
	}
	return targets
}
