// Gen writes the assembly of package vector.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// blockBytes is the size of vector.block values.
const blockBytes = 128

func main() {
	search("hasXorAVX2", build.YMM, testAVX2)
	search("hasXorAVX512", build.ZMM, testAVX512)
	build.Generate()
}

// testAVX2 clears the zero flag if a block holds a match.
func testAVX2(a, b operand.Mem, want reg.VecVirtual) {
	var found reg.VecVirtual
	for offset := 0; offset < blockBytes; offset += 32 {
		x := build.YMM()
		build.VPXOR(a.Offset(offset), want, x)
		if build.VPCMPEQW(b.Offset(offset), x, x); found == nil {
			found = x
		} else {
			build.VPOR(x, found, found)
		}
	}
	build.VPTEST(found, found)
}

// testAVX512 clears the zero flag if a block holds a match.
func testAVX512(a, b operand.Mem, want reg.VecVirtual) {
	found := []reg.OpmaskVirtual{build.K(), build.K()}
	for i, mask := range found {
		x := build.ZMM()
		build.VPXORD(a.Offset(64*i), want, x)
		build.VPCMPEQW(b.Offset(64*i), x, mask)
	}
	build.KORTESTD(found[0], found[1])
}

// search writes a loop over whole blocks. The last block ends with the arrays, and may overlap the one before.
func search(name string, vector func() reg.VecVirtual, test func(a, b operand.Mem, want reg.VecVirtual)) {
	build.TEXT(name, build.NOSPLIT, "func(a, b []uint16, want uint16) bool")
	build.Pragma("noescape")
	a := build.Load(build.Param("a").Base(), build.GP64())
	b := build.Load(build.Param("b").Base(), build.GP64())
	last := build.Load(build.Param("a").Len(), build.GP64())
	build.SUBQ(operand.U8(blockBytes/2), last)
	want, at := vector(), build.GP64()
	build.VMOVD(build.Load(build.Param("want"), build.GP32()), want.AsX())
	build.VPBROADCASTW(want.AsX(), want)
	build.XORQ(at, at)

	build.Label("loop")
	test(operand.Mem{Base: a, Index: at, Scale: 2}, operand.Mem{Base: b, Index: at, Scale: 2}, want)
	build.JNZ(operand.LabelRef("done"))
	build.ADDQ(operand.U8(blockBytes/2), at)
	build.CMPQ(at, last)
	build.JLT(operand.LabelRef("loop"))
	test(operand.Mem{Base: a, Index: last, Scale: 2}, operand.Mem{Base: b, Index: last, Scale: 2}, want)

	build.Label("done")
	found := build.GP8()
	build.SETNE(found)
	build.Store(found, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}
