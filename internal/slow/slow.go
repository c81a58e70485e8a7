// Package slow lets a test do more under the build tag slow, which .ci/run sets.
package slow
