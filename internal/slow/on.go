//go:build slow

package slow

// Enabled says whether the tests were built with the tag slow.
const Enabled = true
