package wasm

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/dabiao/dabiao/internal/rules/ir"
)

const (
	hostName = "host"
	mainName = "main"
)

// The numbers that the binary format gives to sections, types and instructions.
const (
	typeSection, importSection, functionSection, memorySection, exportSection, codeSection = 1, 2, 3, 5, 7, 10

	funcType, i64Type, noType = 0x60, 0x7e, 0x40

	opBlock, opLoop, opIf, opEnd, opBr, opBrIf, opReturn = 0x02, 0x03, 0x04, 0x0b, 0x0c, 0x0d, 0x0f
	opCall, opSelect, opGet, opSet, opTee                = 0x10, 0x1b, 0x20, 0x21, 0x22
	opConst, opFloatConst                                = 0x42, 0x44
	opEq, opNe, opLt, opLtU, opGt, opGtU, opLe, opGeU    = 0x51, 0x52, 0x53, 0x54, 0x55, 0x56, 0x57, 0x5a
	opFloatGe, opBoth, opEither, opCtz, opPopcnt         = 0x66, 0x71, 0x72, 0x7a, 0x7b
	opAdd, opSub, opMul, opDiv, opDivU, opRemU           = 0x7c, 0x7d, 0x7e, 0x7f, 0x80, 0x82
	opAnd, opOr, opXor, opShl, opShr                     = 0x83, 0x84, 0x85, 0x86, 0x87
	opFloatAbs, opFloatSqrt, opFloatMul                  = 0x99, 0x9f, 0xa2
	opNarrow, opWiden, opTruncate, opFloat               = 0xa7, 0xad, 0xb0, 0xb9
)

// The instructions for memory, by width.
var (
	opLoad    = [...]byte{1: 0x30, 2: 0x32, 4: 0x34, 8: 0x29}
	opLoadRaw = [...]byte{1: 0x31, 2: 0x33, 4: 0x35}
	opStore   = [...]byte{1: 0x3c, 2: 0x3d, 4: 0x3e, 8: 0x37}
)

// A module is a main function with all that it calls. Function 0 is the host, and function i+1 is funcs[i].
// Each takes its parameters and then the variables that it inherits, and returns a fault and then its results.
type module struct {
	funcs     []*ir.Func
	inherited map[*ir.Func][]ir.Var
}

func encodeModule(main *ir.Func) []byte {
	m := module{funcs: []*ir.Func{main}, inherited: map[*ir.Func][]ir.Var{}}
	for m.inherit() {
	}
	types := [][]byte{signature(ir.HostArgs, 1)}
	var indexes, bodies [][]byte
	for i, f := range m.funcs {
		types = append(types, signature(len(f.Params)+len(m.inherited[f]), 1+len(f.Results)))
		indexes = append(indexes, binary.AppendUvarint(nil, uint64(i+1)))
		bodies = append(bodies, sized(m.encodeFunction(f)))
	}
	imports, memory := memorySections()
	imports = append(imports, importOf(hostName, 0, 0)) // a function, of type 0
	return slices.Concat([]byte("\x00asm\x01\x00\x00\x00"),
		section(typeSection, types...),
		section(importSection, imports...),
		section(functionSection, indexes...),
		memory,
		section(exportSection, append(sized([]byte(mainName)), 0, 1)), // a function, number 1
		section(codeSection, bodies...))
}

// inherit makes one pass to find the functions and what each inherits, and reports whether it found anything new.
func (m *module) inherit() (changed bool) {
	for i := 0; i < len(m.funcs); i++ {
		f, used := m.funcs[i], map[ir.Var]bool{}
		use := func(vars ...ir.Var) {
			for _, v := range vars {
				if v != 0 && v < f.First {
					used[v] = true
				}
			}
		}
		use(f.Results...)
		ir.Walk(f.Body, func(s *ir.Stmt) {
			for pending := slices.Clone(s.Args); len(pending) > 0; pending = append(pending[1:], pending[0].Args...) {
				use(pending[0].Var)
			}
			if s.Verb == ir.Call && !slices.Contains(m.funcs, s.Func) {
				m.funcs, changed = append(m.funcs, s.Func), true
			}
			use(m.inherited[s.Func]...)
		})
		changed = changed || len(used) > len(m.inherited[f])
		m.inherited[f] = slices.Sorted(maps.Keys(used))
	}
	return changed
}

func importOf(name string, description ...byte) []byte {
	return slices.Concat(sized([]byte(hostName)), sized([]byte(name)), description)
}

func signature(params, results int) []byte {
	word := []byte{i64Type}
	return slices.Concat([]byte{funcType}, sized(bytes.Repeat(word, params)), sized(bytes.Repeat(word, results)))
}

func section(id byte, entries ...[]byte) []byte {
	count := binary.AppendUvarint(nil, uint64(len(entries)))
	return append([]byte{id}, sized(append(count, slices.Concat(entries...)...))...)
}

func sized(contents []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(contents))), contents...)
}
