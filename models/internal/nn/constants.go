package nn

import "percept/internal/kernel"

// These constants decide the order of a sum, or which terms it has, and so the bits of
// results. They are part of the definition of training, and no matter of tuning: to
// change one is to move users' baselines.
const (
	// A batch passes through the network in equal slices of at most so many rows. The
	// slices group the totals of the loss, and number the rows for dropout.
	smallSliceRows = 512
	largeSliceRows = 1024
	// A network of up to so many weights is small.
	smallNetworkWeights = 1 << 16

	// A small network's gradient is the sum of the gradients of the two halves of a
	// batch, if that is one slice of at least so many rows and products.
	halvesMinRows     = 64
	halvesMinProducts = 400_000

	// Training adds losses in the network's precision for at most so many slices, or
	// products, and then into a float64. A float32 keeps its digits over 64 terms,
	// and a pause waits for the products.
	totalMaxSlices   = 64
	totalMaxProducts = 2_000_000_000

	// ScoreRows is the size of the groups in which evaluation totals the rows' losses.
	ScoreRows = 96

	// A product leaves out zeros if it has at least so many terms, and over so many blocks of columns.
	sparseMinTerms  = 32
	sparseMinBlocks = 3
	// The inputs are sparse if at least this percentage are 0, in so many evenly spaced rows.
	sparseMinPercent = 40
	sparseSampleRows = 64

	// The most blocks across a panel of weights. A sparse product takes one row at a time,
	// so it needs a wider one. Clipping sums the gradient's squares down the stacked
	// panels, and a checkpoint stores them as they lie.
	panelBlocks       = 4
	sparsePanelBlocks = 10
)

// tuning decides only speed, and may follow the processors of the day.
// It is a variable so that a test can show that no result depends on it.
var tuning = struct {
	// Below these shares of a pass, a thread costs more in moving weights between caches than it saves.
	productsPerThread, rowsPerThread int
	// The most sources in a band of weights, so that its inputs stay in a core's own cache.
	bandSources int
	// The most weights that are worth fetching ahead into that cache.
	cachedWeights int
}{productsPerThread: 200_000, rowsPerThread: 12, bandSources: 160, cachedWeights: 1 << 16}

// sliceRows returns the size of a batch's slices.
func sliceRows(batchRows, weights int) int {
	most := smallSliceRows
	if weights > smallNetworkWeights {
		most = largeSliceRows
	}
	return kernel.DivideUp(batchRows, kernel.DivideUp(batchRows, most))
}

func slicesPerTotal(sliceRows, weights int) int {
	return max(1, min(totalMaxSlices, totalMaxProducts/(sliceRows*weights)))
}
