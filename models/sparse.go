package models

import "percept/internal/kernel"

// ReLU zeroes about half of a layer's outputs and deltas, and images and one-hot
// categories are largely zeros too. Products leave those terms out where that
// pays. Shapes and data decide where, and never the processor or the threads.

// skipPays reports whether a product of this shape is faster without half of its terms.
func skipPays[T kernel.Float](terms, cols int) bool {
	return terms >= 32 && cols > 3*kernel.Block[T]()
}

// manyZeros reports whether at least two fifths of the inputs are 0, in a sample of the rows.
func manyZeros[T kernel.Float](e *Examples) bool {
	sample, zeros := min(e.Rows, 64), 0
	for i := range sample {
		for _, x := range inputsOf[T](e)[i*e.Rows/sample*e.Inputs:][:e.Inputs] {
			if x == 0 {
				zeros++
			}
		}
	}
	return 5*zeros >= 2*sample*e.Inputs
}

// markIf adds the Ops that mark a product's A, if the product is to leave out its zeros.
func markIf[T kernel.Float](sparse bool, program *kernel.Program, a kernel.Matrix[T], transposed bool) (marks kernel.Marks[T]) {
	if sparse {
		var ops []kernel.Op
		marks, ops = kernel.Mark(a, transposed)
		program.Add(ops...)
	}
	return marks
}
