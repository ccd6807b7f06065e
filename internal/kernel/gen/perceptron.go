package main

import "percept/internal/kernel/gen/formula"

// blockBytes is the widest vector. Rows are padded to it on every machine.
const blockBytes = 64

// emitPerceptron writes the kernel that kernel.Perceptron describes. Its operands
// are weights, inputs, changes, sums and mask.
func emitPerceptron(m machine, name string) {
	const (
		rows integer = iota + 1
		column
		width
		scratch
		weights
		inputs
		changes
		sums
		mask
	)
	s := m.shape()
	partials := vector(blockBytes / s.bytes) // in vectors 0 and up
	w, x, change, other := partials, partials+1, partials+2, partials+3
	element := func(row integer, v vector) address { return address{row, column, int(v) * s.bytes} }

	m.begin(name)
	m.loadInt(rows, opRows)
	m.loadInt(width, opWidth)
	for pointer := weights; pointer <= mask; pointer++ {
		m.loadInt(pointer, opData(int(pointer-weights)))
	}
	m.label("row")
	for v := range partials {
		m.zero(v)
	}
	m.setInt(column, 0)
	m.label("block")
	for v := range partials {
		m.load(w, element(weights, v))
		m.load(x, element(inputs, v))
		m.compute(formula.FMA, v, w, x)
	}
	m.addConstant(column, blockBytes)
	m.jumpIfLess(column, width, "block")
	for half := partials / 2; half > 0; half /= 2 {
		for v := range half {
			m.compute(formula.Add, v, v, v+half)
		}
	}
	foldLanes(m, formula.Add, 0, other)
	m.zero(other)
	m.compute(formula.Add, 0, 0, other) // -0 fires, as +0 does
	m.storeFirst(0, at(sums, 0))

	m.jumpIfZero(mask, "next")
	m.broadcast(change, at(changes, 0))
	m.compute(formula.Xor, other, 0, change)
	m.jumpIfSignClear(other, scratch, "next")
	m.setInt(column, 0)
	m.label("update")
	m.load(other, element(mask, 0))
	m.load(x, element(inputs, 0))
	m.load(w, element(weights, 0))
	m.compute(formula.Mul, other, other, change)
	m.compute(formula.Mul, x, x, other)
	m.compute(formula.Add, w, w, x)
	m.store(w, element(weights, 0))
	m.addConstant(column, s.bytes)
	m.jumpIfLess(column, width, "update")

	m.label("next")
	for pointer := inputs; pointer <= sums; pointer++ {
		m.addField(pointer, opStride(int(pointer-weights)))
	}
	m.countDown(rows, "row")
	m.end()
}
