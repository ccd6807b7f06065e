package detmath

import "slices"

// Softmax turns a row of sums into probabilities, in place.
func Softmax(sums []float64) {
	largest, total := slices.Max(sums), 0.0
	for i, sum := range sums {
		sums[i] = 1
		if sum != largest {
			sums[i] = Exp(sum - largest)
		}
		total += sums[i]
	}
	for i := range sums {
		sums[i] /= total
	}
}
