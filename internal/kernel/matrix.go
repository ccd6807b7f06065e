package kernel

import (
	"math"
	"unsafe"
)

// Float is a precision.
type Float interface{ float32 | float64 }

func sizeOf[T Float]() int { return int(unsafe.Sizeof(T(0))) }

// Block returns the count of numbers to which rows are padded: one cache line,
// which is also the widest vector.
func Block[T Float]() int { return blockBytes / sizeOf[T]() }

// DivideUp returns how many units cover n.
func DivideUp(n, unit int) int { return (n + unit - 1) / unit }

// RoundUp returns the first multiple of unit that is at least n.
func RoundUp(n, unit int) int { return DivideUp(n, unit) * unit }

// Matrix is a view of numbers stored row by row.
type Matrix[T Float] struct {
	Rows, Cols int
	stride     int
	data       []T // from the first element to the end of the allocation
}

// NewMatrix returns zeros, with each row aligned and padded to a Block.
func NewMatrix[T Float](rows, cols int) Matrix[T] {
	block := Block[T]()
	blocks := max(1, DivideUp(cols, block))
	if blocks > 4 {
		blocks |= 1 // with an even stride, a column would crowd into few sets of the cache
	}
	size := max(1, rows)*blocks*block + markTerms // Mark reads past the end of a row
	data := allocate[T](size + block)
	skip := int(-uintptr(unsafe.Pointer(&data[0]))%blockBytes) / sizeOf[T]()
	return Matrix[T]{rows, cols, blocks * block, data[skip : skip+size]}
}

// Ones returns a matrix whose real elements are 1.
func Ones[T Float](rows, cols int) Matrix[T] {
	m := NewMatrix[T](rows, cols)
	m.Fill(1)
	return m
}

// Row returns the real elements of row r.
func (m *Matrix[T]) Row(r int) []T { return m.data[r*m.stride:][:m.Cols] }

// SliceRows views rows [from, to).
func (m Matrix[T]) SliceRows(from, to int) Matrix[T] {
	if from < 0 || from > to || to > m.Rows {
		panic("kernel: rows out of range")
	}
	return Matrix[T]{to - from, m.Cols, m.stride, m.data[min(from*m.stride, len(m.data)):]}
}

// SliceCols views columns [from, to). A view that kernels write must start on a
// Block, and end on one or at the end of the row.
func (m Matrix[T]) SliceCols(from, to int) Matrix[T] {
	if from < 0 || from > to || to > m.Cols {
		panic("kernel: columns out of range")
	}
	return Matrix[T]{m.Rows, to - from, m.stride, m.data[from:]}
}

// Repeat views the first row as every one of so many rows.
func (m Matrix[T]) Repeat(rows int) Matrix[T] { return Matrix[T]{rows, m.Cols, 0, m.data} }

// AsColumn views the first row as a column, for a kernel that reads one number a row.
func (m Matrix[T]) AsColumn() Matrix[T] { return Matrix[T]{m.Cols, 1, 1, m.data} }

// Fill sets every real element.
func (m Matrix[T]) Fill(value T) {
	for r := range m.Rows {
		row := m.Row(r)
		for c := range row {
			row[c] = value
		}
	}
}

// Clear zeroes the first rows, with their padding.
func (m *Matrix[T]) Clear(rows int) { clear(m.data[:rows*m.stride]) }

// Drain adds the real elements of rows [from, to) in float64, row by row, and zeroes them.
func (m *Matrix[T]) Drain(from, to int) (sum float64) {
	data, stride, cols := m.data, m.stride, m.Cols
	for start := from * stride; start < to*stride; start += stride {
		for i := start; i < start+cols; i++ {
			sum += float64(data[i])
			data[i] = 0
		}
	}
	return sum
}

// CopyFrom copies the real elements of a matrix of the same shape.
func (m Matrix[T]) CopyFrom(src Matrix[T]) {
	for r := range m.Rows {
		copy(m.Row(r), src.Row(r))
	}
}

// Load rounds values, whose rows are a stride apart, into the matrix.
func (m Matrix[T]) Load(values []float64, stride int) {
	for r := range m.Rows {
		row := m.Row(r)
		for c := range row {
			row[c] = T(values[r*stride+c])
		}
	}
}

// Store copies the matrix to values, whose rows are a stride apart.
func (m Matrix[T]) Store(values []float64, stride int) {
	for r := range m.Rows {
		for c, x := range m.Row(r) {
			values[r*stride+c] = float64(x)
		}
	}
}

// CopyRows fills the matrix from rows that have no padding.
func (m Matrix[T]) CopyRows(rows []T) {
	for r := range m.Rows {
		copy(m.Row(r), rows[r*m.Cols:][:m.Cols])
	}
}

// operand points a kernel at the matrix, after checking that it may touch so many rows and columns.
func (m Matrix[T]) operand(rows, cols int) operand {
	if (rows-1)*m.stride+cols > len(m.data) {
		panic("kernel: a matrix is too small")
	}
	return operand{unsafe.Pointer(&m.data[0]), m.stride * sizeOf[T]()}
}

// corner is operand for the part of the matrix at (top, left).
func (m Matrix[T]) corner(top, rows, left, cols int) operand {
	m.data = m.data[top*m.stride+left:]
	return m.operand(rows, cols)
}

// RandomKey packs 30 random bits into a number, for Dropout.
func RandomKey[T Float](bits uint64) T {
	if sizeOf[T]() == 4 {
		return T(math.Float32frombits(uint32(bits >> 34)))
	}
	return T(math.Float64frombits(bits >> 34))
}

// hugePageBytes is the size from which allocate asks for huge pages.
const hugePageBytes = 2 << 20

// allocate returns n zeros. Large arrays get huge pages where the system lends
// them, which makes both the first touch and reads in random order cheaper.
func allocate[T Float](n int) []T {
	data := make([]T, n)
	if size := n * sizeOf[T](); size >= hugePageBytes {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), size))
	}
	return data
}
