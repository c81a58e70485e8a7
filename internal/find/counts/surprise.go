package counts

import "math"

// surprise returns the bits that the values from number first on hold for someone who has seen those before, but knows
// no law. A value that a neighbour or a trend gives away could hardly have refuted anything, and counts for little.
func (t *table) surprise(first int) (total float64) {
	met := map[int64]bool{}
	for i, value := range t.values {
		if i >= first {
			bits := t.surpriseAt(i)
			if met[value] {
				bits = min(bits, math.Log2(float64(len(met))))
			}
			total += bits
		}
		met[value] = true
	}
	return total
}

func (t *table) surpriseAt(i int) float64 {
	p, value := t.points[i], t.values[i]
	earlier := func(q point) (int64, bool) {
		place, known := t.places[q]
		return t.values[place], known && place < i
	}
	miss := func(guess int64) float64 { return t.valueBits(t.sub(value, guess)) - 1 }
	bits, mirror := miss(0), p
	mirror[0], mirror[1] = p[1], p[0]
	if image, known := earlier(mirror); known && t.arity == 2 {
		bits = min(bits, miss(image))
	}
	for axis := range t.arity {
		last, known := earlier(p.moved(axis, -1))
		if !known {
			continue
		}
		bits = min(bits, miss(last))
		if before, known := earlier(p.moved(axis, -2)); known {
			bits = min(bits, 1+miss(t.add(last, t.sub(last, before))))
			if grown := math.Round(float64(last) * float64(last) / float64(before)); grown < float64(t.m) {
				bits = min(bits, 3+miss(int64(grown)))
			}
		}
	}
	return bits
}

func (p point) moved(axis int, by int64) point {
	p[axis] += by
	return p
}
