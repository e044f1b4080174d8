// Package wasmsize lets the page's small wasm module hand a request over to the large one.
package wasmsize

// Omitted is what code that the small module leaves out panics with in its place. The page then
// sends the same request to the large module.
type Omitted struct{}
