//go:build !slow

package closure_test

const triesOfEachOperation, generatedFiles = 60, 150
