//go:build !slow

package native_test

const triesOfAnOperation = 40
