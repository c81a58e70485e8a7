//go:build slow

package closure_test

const triesOfEachOperation, generatedFiles = 400, 1200
