// Package legacysdk runs a resource on the real terraform-plugin-sdk/v2, calling its provider
// server directly. SDK v1 is the same code with v1's set hash. No other package imports the SDK.
package legacysdk

// Insertion is one element going into a set.
type Insertion struct {
	Text string
	Hash uint32
	// Collides is the index of the earlier element that has the same hash, or -1.
	Collides int
}
