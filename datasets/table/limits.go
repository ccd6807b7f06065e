package table

// The limits on any table, listed in docs/limits.md.
const (
	MaxColumns   = 100_000
	MaxRows      = 1_000_000_000
	MaxCells     = 4_000_000_000 // also of the encoded inputs
	MaxCellBytes = 1 << 20

	// MaxMagnitude keeps the sum of a column's squares finite.
	MaxMagnitude = 1e100
	// MinTargetMagnitude, which some number of a target must reach, keeps its squared errors above 0.
	MinTargetMagnitude = 1e-100
)
