//go:build !slow

package emittest

// Slow says whether the tests were built with the tag slow.
const Slow = false
