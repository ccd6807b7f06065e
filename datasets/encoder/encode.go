package encoder

import (
	"math"

	"percept/datasets/features"
	"percept/datasets/table"
	"percept/datasets/text"
	"percept/internal/detmath"
	"percept/internal/parallel"
)

// Encoding goes tile by tile: a few columns of a few rows are read down and
// then written across, so that both sides stay in the cache.
const (
	tileRows    = 256
	tileColumns = 16
)

// source is one input column, ready to be read.
type source struct {
	*Input
	column *table.Column
	offset int     // of its first input in a row
	codes  []int32 // for a category: each level's index in Categories, or features.Unseen

	means     [][]float32         // Means.Tables
	foldMeans *[Folds][][]float32 // if set, the tables for the rows of each fold
	folds     []uint8             // of each row that is encoded, beside foldMeans

	summaries []text.Summary // for free text: of each row that is encoded
}

// mean returns one of the numbers that stand for the category of the row at some place.
func (s *source) mean(nth, place int, code int32) float32 {
	tables := s.means
	if s.foldMeans != nil {
		tables = s.foldMeans[s.folds[place]]
	}
	if code < 0 {
		return tables[nth][len(s.Categories)]
	}
	return tables[nth][code]
}

// plain reports whether the column gives just one number.
func (s *source) plain() bool { return !IsSpelled(s.Kind) && s.Width() == 1 }

// encodeDense fills a new set's dense matrix with the rows' inputs.
func encodeDense[F float32 | float64](sources []source, t *table.Table, rows []int32, set *features.Set) {
	parallel.Workers(table.Threads(len(rows)*len(sources)), (len(rows)+tileRows-1)/tileRows, func() func(int) {
		height := min(len(rows), tileRows)
		w := tileWriter[F]{width: set.Inputs, tile: make([]float64, min(len(sources), tileColumns)*height)}
		var window features.Window[F]
		return func(piece int) {
			from, to := piece*tileRows, min((piece+1)*tileRows, len(rows))
			w.first, w.rows, w.selection = from, rows[from:to], t.Select(rows[from:to])
			window.Write(set, from, to, func(x []F) {
				w.dst = x
				w.write(sources)
			})
		}
	})
}

// tileWriter encodes a few rows.
type tileWriter[F float32 | float64] struct {
	first     int // the place of rows among all that are encoded
	rows      []int32
	selection table.Selection
	dst       []F // len(rows) x width
	width     int
	tile      []float64 // columns x len(rows)
}

func (w *tileWriter[F]) write(sources []source) {
	for len(sources) > 0 {
		n := 1
		switch s := &sources[0]; {
		case s.Kind == table.Category:
			w.writeCategory(s)
		case s.Kind == Text:
			w.writeText(s)
		case !s.plain():
			w.writeSeveral(s)
		default:
			for n < min(len(sources), tileColumns) && sources[n].plain() {
				n++
			}
			w.writePlain(sources[:n])
		}
		sources = sources[n:]
	}
}

func (w *tileWriter[F]) writeCategory(s *source) {
	levels, flags, means := s.column.Levels().Codes, s.Flags(), s.DenseMeans()
	for i, row := range w.rows {
		code, out := s.codes[levels[row]], w.dst[i*w.width+s.offset:]
		if code >= 0 && int(code) < flags {
			out[code] = 1
		}
		for nth := range means {
			out[flags+nth] = F(s.mean(nth, w.first+i, code))
		}
	}
}

// writePlain encodes neighbouring columns that give one input each.
func (w *tileWriter[F]) writePlain(sources []source) {
	height := len(w.rows)
	for i := range sources {
		values := w.tile[i*height:][:height]
		sources[i].column.Gather(values, w.selection)
		sources[i].scale(values)
	}
	for row := range height {
		out, from := w.dst[row*w.width+sources[0].offset:][:len(sources)], row
		for i := range out {
			out[i] = F(w.tile[from])
			from += height
		}
	}
}

// writeSeveral encodes a number with its was-missing input, or a date.
func (w *tileWriter[F]) writeSeveral(s *source) {
	values := w.tile[:len(w.rows)]
	s.column.Gather(values, w.selection)
	for i, value := range values {
		out := w.dst[i*w.width+s.offset+1:]
		if s.FlagMissing {
			out[0], out = F(one(math.IsNaN(value))), out[1:]
		}
		if math.IsNaN(value) {
			value = s.Fill
		}
		for j, cycle := range s.Cycles {
			sine, cosine := OnCircle(cycle.phase(value))
			out[2*j], out[2*j+1] = F(sine), F(cosine)
		}
	}
	s.scale(values)
	for i, value := range values {
		w.dst[i*w.width+s.offset] = F(value)
	}
}

// OnCircle returns the two inputs for the share of a cycle that has passed.
func OnCircle(phase float64) (sine, cosine float64) {
	angle := float64(2 * math.Pi * phase)
	return detmath.Sin(angle), detmath.Cos(angle)
}

// scale fills and scales values in place. A result is held within what a float32 can carry.
func (in *Input) scale(values []float64) {
	fill, center, spread := in.Fill, in.Center, in.Spread
	for i, x := range values {
		z := (x - center) / spread
		if !(math.Abs(z) <= math.MaxFloat32) {
			if math.IsNaN(x) {
				z = (fill - center) / spread
			}
			z = min(max(z, -math.MaxFloat32), math.MaxFloat32)
		}
		values[i] = z
	}
}
