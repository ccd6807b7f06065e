package models

import "percept/internal/kernel"

func precisionOf[T kernel.Float]() Precision {
	if kernel.Block[T]() == kernel.Block[float64]() {
		return Float64
	}
	return Float32
}

func ones[T kernel.Float](rows, cols int) kernel.Matrix[T] {
	m := kernel.NewMatrix[T](rows, cols)
	m.Fill(1)
	return m
}

// transposable returns zeros with the spare rows that kernel.Transpose needs.
func transposable[T kernel.Float](rows, cols int) kernel.Matrix[T] {
	return kernel.NewMatrix[T](rows+kernel.Block[T](), cols).SliceRows(0, rows)
}

// widen copies a matrix to values, whose rows are a stride apart.
func widen[T kernel.Float](values []float64, stride int, m kernel.Matrix[T]) {
	for r := range m.Rows {
		for c, x := range m.Row(r) {
			values[r*stride+c] = float64(x)
		}
	}
}

// narrow is widen's reverse.
func narrow[T kernel.Float](m kernel.Matrix[T], values []float64, stride int) {
	for r := range m.Rows {
		row := m.Row(r)
		for c := range row {
			row[c] = T(values[r*stride+c])
		}
	}
}

// span is a range of rows or columns.
type span struct{ from, to int }

func (s span) length() int { return s.to - s.from }

// share returns the i-th of n nearly equal parts of a length, cut at multiples of unit.
func share(length, unit, i, n int) span {
	units := kernel.DivideUp(length, unit)
	return span{min(length, i*units/n*unit), min(length, (i+1)*units/n*unit)}
}

func (s span) share(i, n int) span {
	part := share(s.length(), 1, i, n)
	return span{s.from + part.from, s.from + part.to}
}

func rowsOf[T kernel.Float](m kernel.Matrix[T], rows span) kernel.Matrix[T] {
	return m.SliceRows(rows.from, rows.to)
}

func colsOf[T kernel.Float](m kernel.Matrix[T], cols span) kernel.Matrix[T] {
	return m.SliceCols(cols.from, cols.to)
}

// repeated views the start of a row as every row of a matrix like the given one.
func repeated[T kernel.Float](row, like kernel.Matrix[T]) kernel.Matrix[T] {
	return row.SliceCols(0, like.Cols).Repeat(like.Rows)
}

func layerOf[T kernel.Float](m kernel.Matrix[T]) Layer {
	l := Layer{Rows: m.Rows, Cols: m.Cols, Values: make([]float64, m.Rows*m.Cols)}
	widen(l.Values, l.Cols, m)
	return l
}
