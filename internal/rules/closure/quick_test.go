//go:build !slow

package closure_test

const triesOfEachOperation, generatedFiles = 150, 200
