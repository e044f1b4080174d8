//go:build js && wasm

// Command wasm is the core as the page's worker runs it. web/src/core/worker.ts is the other side.
//
// The worker provides the global ccplayHost:
//
//	ready(handle)       takes handle(request, ...files), to be called with one request at a time
//	answer(response)    takes the response to that request
//	read(name, resume)  fetches a catalog file, then calls resume(data) or resume(undefined, reason)
//
// Requests, responses and files are Uint8Arrays.
package main

import (
	"errors"

	"github.com/hack-pad/safejs"

	"github.com/ccplay/ccplay/core"
)

type host struct{ safejs.Value }

func main() {
	// The worker is replaced when the program exits, which is the one cure for a broken bridge.
	panic(serve())
}

func serve() error {
	value, err := safejs.Global().Get("ccplayHost")
	if err != nil {
		return err
	}
	h := host{value}
	// A callback must not block, and a request may have to wait for the network.
	calls, handle, err := callback()
	if err != nil {
		return err
	}
	if _, err := h.Call("ready", handle); err != nil {
		return err
	}
	c := core.New(h.read)
	for {
		if err := h.answer(c, <-calls); err != nil {
			return err
		}
	}
}

// callback returns a JavaScript function that sends its arguments to the channel.
func callback() (<-chan []safejs.Value, safejs.Func, error) {
	calls := make(chan []safejs.Value, 1)
	function, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		calls <- args
		return nil
	})
	return calls, function, err
}

func (h host) answer(c *core.Core, args []safejs.Value) error {
	inputs := make([][]byte, len(args))
	for i, arg := range args {
		var err error
		if inputs[i], err = toGo(arg); err != nil {
			return err
		}
	}
	response, err := toJS(c.Handle(inputs[0], inputs[1:]...))
	if err != nil {
		return err
	}
	_, err = h.Call("answer", response)
	return err
}

func (h host) read(name string) ([]byte, error) {
	calls, resume, err := callback()
	if err != nil {
		return nil, err
	}
	defer resume.Release()
	if _, err := h.Call("read", name, resume); err != nil {
		return nil, err
	}
	args := <-calls
	if !args[0].IsUndefined() {
		return toGo(args[0])
	}
	reason, err := args[1].String()
	return nil, errors.Join(err, errors.New(reason))
}

func toGo(array safejs.Value) ([]byte, error) {
	length, err := array.Length()
	if err != nil {
		return nil, err
	}
	data := make([]byte, length)
	_, err = safejs.CopyBytesToGo(data, array)
	return data, err
}

func toJS(data []byte) (safejs.Value, error) {
	constructor, err := safejs.Global().Get("Uint8Array")
	if err != nil {
		return safejs.Value{}, err
	}
	array, err := constructor.New(len(data))
	if err != nil {
		return safejs.Value{}, err
	}
	_, err = safejs.CopyBytesToJS(array, data)
	return array, err
}
