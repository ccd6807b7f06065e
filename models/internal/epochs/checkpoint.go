package epochs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"percept/internal/kernel"
)

// A checkpoint is this header, then the real elements of the weights, the
// learner's memory and the best weights, all little-endian.
type checkpointHeader struct {
	At      progress
	HasBest bool
}

// ErrCheckpoint refuses a checkpoint that is torn, or of another job.
var ErrCheckpoint = errors.New("the checkpoint does not fit this model")

func (l *Loop[T, M]) stored() []kernel.Matrix[T] {
	return slices.Concat(l.Weights(), l.Memory(), l.best)
}

// State returns a checkpoint.
func (l *Loop[T, M]) State() []byte {
	header := checkpointHeader{l.at, l.best != nil}
	state := make([]byte, 0, binary.Size(header)+bytesOf(l.stored()))
	state, _ = binary.Append(state, binary.LittleEndian, header) // which fails only on types of no fixed size
	for _, m := range l.stored() {
		for r := range m.Rows {
			state, _ = binary.Append(state, binary.LittleEndian, m.Row(r))
		}
	}
	return state
}

// Resume continues from a checkpoint of the same job.
func (l *Loop[T, M]) Resume(state []byte) error {
	var header checkpointHeader
	in := bytes.NewReader(state)
	if binary.Read(in, binary.LittleEndian, &header) != nil || !l.fits(header, in.Len()) {
		return ErrCheckpoint
	}
	l.at, l.best = header.At, nil
	if header.HasBest {
		l.KeepBest() // makes room for them
	}
	for _, m := range l.stored() {
		for r := range m.Rows {
			if err := binary.Read(in, binary.LittleEndian, m.Row(r)); err != nil {
				return err
			}
		}
	}
	l.shuffle()
	l.Refresh()
	return nil
}

// fits reports whether a header, and so many bytes after it, can be this loop's.
func (l *Loop[T, M]) fits(header checkpointHeader, length int) bool {
	matrices := slices.Concat(l.Weights(), l.Memory())
	if header.HasBest {
		matrices = append(matrices, l.Weights()...)
	}
	at := header.At
	batchEnd := min(int64(len(l.order)), at.BatchRow+int64(l.options.BatchRows))
	return bytesOf(matrices) == length && 0 <= at.BatchRow && at.BatchRow <= at.Row && at.Row < batchEnd
}

func bytesOf[T kernel.Float](matrices []kernel.Matrix[T]) (size int) {
	for _, m := range matrices {
		size += m.Rows * m.Cols * binary.Size(T(0))
	}
	return size
}
