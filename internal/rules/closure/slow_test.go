//go:build slow

package closure_test

const triesOfEachOperation, generatedFiles = 1000, 1500
