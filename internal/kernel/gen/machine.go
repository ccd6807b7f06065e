package main

import "percept/internal/kernel/gen/formula"

// machine is an instruction set in one precision. The kernels are written
// against it, so each is stated once for all processors.
type machine interface {
	shape() vectorShape

	// begin opens a kernel, and end jumps to the next Op's.
	begin(name string)
	end()
	label(name string)
	align() // the start of a hot loop
	jump(label string)
	jumpIfZero(a integer, label string)
	jumpIfLess(a, b integer, label string)
	countDown(counter integer, label string) // jumps unless the counter reaches 0

	loadInt(dst integer, from address)
	loadInt32(dst integer, from address)
	setInt(dst integer, value int)
	copyInt(dst, src integer)
	addInt(dst, src integer)
	addConstant(dst integer, value int)
	addField(dst integer, from address)
	mulInt(dst, src integer)
	mulSmall(dst, a, b integer) // of two numbers under 2³²; dst must differ from b
	andField(dst integer, from address)
	loadHalves(dst integer, low, high address, scratch integer) // 32 bits from each
	lowestBit(place, bits integer)
	dropLowestBit(bits integer, label string) // jumps unless that was the last
	pointToTable(dst integer, name string, values []uint64)

	load(dst vector, from address)
	store(src vector, to address)
	broadcast(dst vector, from address)
	storeFirst(src vector, to address)
	prefetch(at address)
	zero(dst vector)
	copyVector(dst, src vector)
	// compute applies a formula's operation. FMA adds args[0]*args[1] to dst.
	// For Max, Min and IfLess, dst must differ from every argument.
	compute(code formula.Code, dst vector, args ...vector)
	shift(code formula.Code, dst, src vector, places int)

	// loadFactor reads one number, by which addProduct multiplies a whole vector.
	loadFactor(dst vector, from address)
	addProduct(sum, v, factor vector)
	// addLoadedProducts does so for the sums from 0, with as many vectors from memory. It may use two from scratch up.
	addLoadedProducts(sums int, from address, factor, scratch vector)

	// loadPiece fills the i-th 16 bytes of dst. Piece 0 must come first.
	loadPiece(dst vector, i int, from address)
	// zip interleaves the low or high halves of a and b, within each 16 bytes.
	zip(dst, a, b vector, high bool)
	// lower moves bytes [n, 2n) of src to the start of dst.
	lower(dst, src vector, n int)
	jumpIfSignClear(v vector, scratch integer, label string) // of the first lane
}

// foldLanes joins all lanes of v into its first, half onto half.
func foldLanes(m machine, code formula.Code, v, scratch vector) {
	for half := m.shape().bytes / 2; half >= m.shape().size; half /= 2 {
		m.lower(scratch, v, half)
		m.compute(code, v, v, scratch)
	}
}

// vectorShape describes a machine's vector registers.
type vectorShape struct {
	size      int // bytes in a number
	bytes     int // bytes in a register
	registers int
}

func (s vectorShape) shape() vectorShape { return s }

// integer and vector number the registers. Every machine has 14 integers.
type (
	integer int
	vector  int
)

// opPointer holds the current *Op in every kernel. As an index it stands for none.
const opPointer integer = 0

// address is base + index + offset, in bytes.
type address struct {
	base, index integer
	offset      int
}

func at(base integer, offset int) address { return address{base: base, offset: offset} }

// The layout of kernel.Op. The generated Go code fails to compile if it differs.
var (
	opRows    = at(opPointer, 8)
	opWidth   = at(opPointer, 16)
	opDepth   = at(opPointer, 24)
	opScalars = at(opPointer, 32)
)

const (
	operandsOffset = 40
	opSize         = 168
)

func opData(operand int) address   { return at(opPointer, operandsOffset+16*operand) }
func opStride(operand int) address { return at(opPointer, operandsOffset+16*operand+8) }
