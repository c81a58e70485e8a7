package cost

import (
	"math"
	"slices"
)

// someCases are enough to show how much later cases gain from earlier ones.
const someCases = 1000

// stand forecasts a corner where nothing rises but the count of cases. There one run shows the whole growth, and a
// search that is long for the first case is made only once.
func (s *sampler) stand(c corner) (*forecast, error) {
	if c.cases == 1 {
		worst, err := s.sample(c, 1, lastAllowance, wideSample)
		return newForecast(c, []sample{worst}), err
	}
	got, in, usage, err := s.run(s.budget.Share(lastAllowance), c, 1, someCases)
	steps := usage.CaseSteps
	if got.cut {
		steps = steps[:max(len(steps)-1, 0)]
	}
	if len(steps) >= fewStyles {
		count, total := float64(len(steps)), sum(steps)
		// What is remembered grows as a power of the count of cases, and every case takes at least the usual time.
		power := math.Log(total/sum(steps[:(len(steps)+3)/4])) / math.Log(4)
		if float64(usage.Steps) > 1.2*total {
			power = 1 // a costly case is as costly again
		}
		usual := float64(slices.Sorted(slices.Values(steps))[len(steps)/2])
		got.seconds *= max(math.Pow(in.room/count, min(power, 1)), 1+(in.room-count)*usual/total, 1)
		got.cut = got.refused
	}
	return newForecast(c, []sample{got}), err
}

func sum(steps []int64) (total float64) {
	for _, n := range steps {
		total += float64(n)
	}
	return max(total, 1)
}
