package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"percept/internal/memory"
)

// raiseHeapFloor spaces out the collections of a small heap, until release is called. A sweep
// of tiny models keeps almost nothing live, so the collector would run after every few runs.
// The ballast counts as live, but is never touched and so takes no memory.
func raiseHeapFloor() (release func()) {
	ballast := make([]byte, 8<<20)
	return func() { runtime.KeepAlive(ballast) }
}

// collectNearTheLimit has garbage collected before it can push the process past the memory at hand.
func collectNearTheLimit() {
	const share = 0.8                 // the rest is for the heap's gaps
	asked := debug.SetMemoryLimit(-1) // by GOMEMLIMIT
	debug.SetMemoryLimit(min(asked, int64(share*memory.AtHand().Bytes)))
}

// holdMemory keeps peak memory near the size of large data. Call it once the data is loaded.
//
// By default garbage may grow as large as all that is live. Tables and matrices
// hold no pointers, so collecting more often costs little. What loading leaves
// behind is in pieces too small for a matrix, so it goes back to the system.
func holdMemory(files []string) {
	const largeFile, gcPercent = 16 << 20, 10
	isLarge := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() >= largeFile
	}
	if slices.ContainsFunc(files, isLarge) {
		debug.SetGCPercent(gcPercent)
		debug.FreeOSMemory()
	}
}
