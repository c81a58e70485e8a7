// Package typed prepares a problem file for translation.
//
// An Outline (outline.go) arranges the top level, from what the text says of variables and effects (effects.go,
// syntax.go) and of the input (readers.go).
package typed
