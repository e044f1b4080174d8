package schema

import (
	"encoding/json"
	"strconv"
)

// Marshal writes a resource's schema as `terraform providers schema -json` does, without
// descriptions.
func Marshal(s *Object) json.RawMessage {
	w := schemaWriter{text: []byte(`{"version":0,"block":`), written: map[*Object][2]int{}}
	w.block(s)
	return append(w.text, '}')
}

type schemaWriter struct {
	text []byte
	// written holds where each Object's attributes stand in text, so a shared one is only copied.
	written map[*Object][2]int
}

func (w *schemaWriter) put(text string) { w.text = append(w.text, text...) }

// member starts an object's member, with a comma unless it is the first.
func (w *schemaWriter) member(name string) {
	if w.text[len(w.text)-1] != '{' {
		w.put(",")
	}
	quoted, _ := json.Marshal(name) // A string always marshals.
	w.text = append(append(w.text, quoted...), ':')
}

func (w *schemaWriter) block(s *Object) {
	w.put("{")
	w.attributes(s)
	opened := false
	for _, a := range s.Attributes {
		if !a.Block {
			continue
		}
		if !opened {
			w.put(`,"block_types":{`)
			opened = true
		}
		w.member(a.Name)
		w.put(`{"nesting_mode":"` + string(a.Nesting) + `","block":`)
		w.block(a.Nested)
		if a.MinItems > 0 {
			w.put(`,"min_items":` + strconv.Itoa(a.MinItems))
		}
		if a.MaxItems > 0 {
			w.put(`,"max_items":` + strconv.Itoa(a.MaxItems))
		}
		w.put("}")
	}
	if opened {
		w.put("}")
	}
	w.put("}")
}

func (w *schemaWriter) attributes(s *Object) {
	if at, ok := w.written[s]; ok {
		w.text = append(w.text, w.text[at[0]:at[1]]...)
		return
	}
	from := len(w.text)
	w.put(`"attributes":{`)
	for _, a := range s.Attributes {
		if !a.Block {
			w.attribute(a)
		}
	}
	w.put("}")
	w.written[s] = [2]int{from, len(w.text)}
}

func (w *schemaWriter) attribute(a *Attribute) {
	w.member(a.Name)
	if a.Nested != nil {
		w.put(`{"nested_type":{`)
		w.attributes(a.Nested)
		w.put(`,"nesting_mode":"` + string(a.Nesting) + `"}`)
	} else {
		typeText, _ := a.Type.MarshalJSON() // Only capsule types fail, and no schema has one.
		w.put(`{"type":` + string(typeText))
	}
	for _, flag := range a.Flags() {
		w.put(`,"` + flag + `":true`)
	}
	w.put("}")
}
