// Package memo remembers results whose arguments are documents, which cannot be the keys of a map.
package memo

import "slices"

// kept covers one search of live orders, and the run that it starts from.
const kept = 32

// Key is a function's arguments. Neither they nor the result may change later.
type Key[K any] interface{ Same(other K) bool }

// Recent holds a function's last results. A nil one holds none.
type Recent[K Key[K], V any] struct {
	keys    []K
	results []V
}

// Get returns what compute gave for the same key, or else calls it.
func (r *Recent[K, V]) Get(key K, compute func() V) V {
	result, found := r.Find(key)
	if !found {
		result = compute()
		r.Add(key, result)
	}
	return result
}

// Find returns the result that was added for the same key.
func (r *Recent[K, V]) Find(key K) (result V, found bool) {
	if r != nil {
		if i := slices.IndexFunc(r.keys, key.Same); i >= 0 {
			return r.results[i], true
		}
	}
	return result, false
}

// Clone returns one that starts with what r has now.
func (r *Recent[K, V]) Clone() *Recent[K, V] {
	if r == nil {
		return nil
	}
	return &Recent[K, V]{slices.Clone(r.keys), slices.Clone(r.results)}
}

// Add keeps a result, in place of the oldest.
func (r *Recent[K, V]) Add(key K, result V) {
	if r != nil {
		from := max(0, len(r.keys)-kept+1)
		r.keys, r.results = append(r.keys[from:], key), append(r.results[from:], result)
	}
}
