// Package wasm runs an ir.Func as machine code, by way of WebAssembly.
//
// module.go lays out a module in the binary format, with the statements of function.go and the expressions of
// expr.go. wazero.go compiles and runs it; where wazero has no compiler for the processor, it interprets the module.
// In a browser, browser_js.go hands it to the browser's own engine.
package wasm

// MaxBytes is the most memory that a Machine can have: a page short of 2 GB. Addresses then fit 31 bits.
const MaxBytes = 1<<31 - 1<<16
