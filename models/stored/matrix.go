package stored

import (
	"bytes"
	"slices"

	"percept/datasets/features"
	"percept/internal/phrase"
	"percept/internal/tree"
)

// Matrix is some rows of numbers.
type Matrix struct {
	Rows, Cols int
	Values     []float64 // Rows x Cols
}

// NamedMatrix reads a key that holds a map with only rows.
func (r *Reader) NamedMatrix(parent *Node, key string, precision features.Precision) Matrix {
	if node := r.Need(parent, key); node != nil && r.IsMap(node, key, "rows") {
		return r.Matrix(node, precision)
	}
	return Matrix{}
}

// BareList reads a list of matrices, each a map with rows, or just the rows.
func (r *Reader) BareList(nodes []*Node) []Matrix {
	matrices := make([]Matrix, len(nodes))
	for i, node := range nodes {
		if node.Kind == tree.List {
			node = &Node{Kind: tree.Map, At: node.At, Entries: []tree.Entry{{Key: "rows", Value: node}}}
		}
		// Ruby before 2.0 wrote column_size.
		if !r.IsMap(node, "a matrix", "rows", "column_count", "column_size") {
			return nil
		}
		matrices[i] = r.Matrix(node, features.Float64)
		if r.Failed() {
			return nil
		}
		for _, key := range []string{"column_count", "column_size"} {
			if count := node.Get(key); count != nil && r.Whole(count, key) != matrices[i].Cols {
				r.Add(count.At, "%s: found %s, but the rows have %d numbers each", key, count, matrices[i].Cols)
			}
		}
	}
	return matrices
}

// Matrix reads a map's key "rows". It stops at its first mistake.
func (r *Reader) Matrix(parent *Node, precision features.Precision) (m Matrix) {
	before := r.Count()
	for _, item := range r.FilledList(parent, "rows") {
		rows := r.runs.of(item)
		if rows == nil {
			if len(item.Items) == 0 {
				r.Expected(item, "rows", "a list of numbers for each row")
			}
			for _, cell := range item.Items {
				m.Values = append(m.Values, r.Number(cell, "rows", precision))
			}
			r.endRow(&m, item.At)
		}
		for i := 0; i < len(rows) && r.Count() == before; i++ {
			at := tree.Place{Source: item.At.Source, Line: rows[i].line, Column: item.At.Column}
			m.Values = r.appendRow(m.Values, rows[i], precision, at)
			r.endRow(&m, at)
			if i == 0 { // growing step by step would take several times the room
				m.Values = slices.Grow(m.Values, max(0, min(r.room, (len(rows)-1)*m.Cols)))
			}
		}
		if r.Count() > before {
			break
		}
	}
	return m
}

func (r *Reader) appendRow(values []float64, row textRow, precision features.Precision, at tree.Place) []float64 {
	for cell, end := range row.cells {
		value, ok := parseNumber(cell, precision)
		if !ok {
			at.Line += bytes.Count(bytes.TrimRight(row.text[:end], blanks), []byte{'\n'})
			r.Expected(&Node{Text: string(cell), At: at}, "rows", "a finite number")
		}
		values = append(values, value)
	}
	return values
}

// endRow counts the numbers added since the row before.
func (r *Reader) endRow(m *Matrix, at tree.Place) {
	size := len(m.Values) - m.Rows*m.Cols
	m.Rows++
	if m.Rows == 1 {
		m.Cols = size
	}
	if size != m.Cols {
		r.Add(at, "this row has %s, but the first row of its matrix has %d", phrase.Count(size, "number"), m.Cols)
	}
	r.room -= size
	if r.room < 0 {
		r.Add(at, "past the limit of %d weights that aliases may add", mostValues)
	}
}
