//go:build nosdk

package fault

// IsSmall is true in the small wasm module. The linker leaves out what only its other branch calls.
const IsSmall = true
