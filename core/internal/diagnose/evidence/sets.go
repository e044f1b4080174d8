package evidence

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// otherElements is for the check after apply, which in awscc only a set that is read back whole can fail.
func (r *reader) otherElements() {
	all := claims(r.run, symptom.Inconsistent)
	returned, clauses := r.model, []string(nil)
	r.run.AWSCC.Walk(r.run.Change.Planned, func(t awscc.Translated) bool {
		if !t.Sent || !t.Shape.Type.IsSetType() {
			return t.Sent && len(all) > 0
		}
		held, _ := jsonv.Get(returned, t.Pointer)
		list, how := elements(held), ""
		for _, c := range all {
			if _, sentence, ok := strings.Cut(c.Text, "."+schema.PathText(t.Path)+": "); ok && len(list) > 0 {
				if other, words := r.asStated(t, list, sentence); !jsonv.Equal(other, list) {
					list, how = other, words
				}
			}
		}
		if how != "" {
			returned, clauses = r.with(returned, t.Pointer, list), append(clauses, label(t.Pointer)+" "+how)
		}
		return false
	})
	r.add(returned, known, "AWS returns "+listed(clauses), "other elements of a set in what AWS returns")
}

var (
	newLength = regexp.MustCompile(`^length changed from \d+ to (\d{1,3})$`)
	// printedString is a string as Terraform dumps it, after the name of its attribute if it has one.
	printedString = regexp.MustCompile(`(?:"(\w+)":)?cty\.StringVal\(("(?:[^"\\]|\\.)*")\)`)
)

// printedStrings lists those of a dumped value, and the attribute that each is of.
func printedStrings(dump string) (names, texts []string) {
	for _, m := range printedString.FindAllStringSubmatch(dump, mostGrowth) {
		if text, err := strconv.Unquote(m[2]); err == nil {
			names, texts = append(names, m[1]), append(texts, text)
		}
	}
	return names, texts
}

// asStated returns a set's elements as one sentence about it has them, and how they differ.
func (r *reader) asStated(t awscc.Translated, list []any, sentence string) (_ []any, how string) {
	at := t.Pointer.Child(model.AnyIndex)
	if m := newLength.FindStringSubmatch(sentence); m != nil {
		size, _ := strconv.Atoi(m[1]) // It has three digits at most.
		return r.grown(t.Pointer, list, min(size, mostGrowth))[:min(size, mostGrowth)], "with " + prose.Count(size, "element")
	}
	if was, now, ok := strings.Cut(sentence, ", but now "); ok {
		return respelt(list, was, now), "in its own spelling"
	}
	if strings.HasPrefix(sentence, "actual set element") {
		added := map[string]any{}
		names, texts := printedStrings(sentence)
		for i, name := range names {
			if a := t.Attribute.Nested.Get(name); a != nil {
				added[a.Property] = texts[i]
			}
		}
		return append(slices.Clip(list), added), "with the further element " + prose.Code(jsonv.Brief(added))
	}
	if i := slices.IndexFunc(list, func(element any) bool { return isQuotedIn(sentence, element) }); i >= 0 {
		list = slices.Clone(list)
		list[i] = r.another(at, list[i], list)
	}
	return list, "with another value in one element (the error does not say which value)"
}

// respelt replaces each string that only one dump has with the one that only the other has.
func respelt(list []any, was, now string) []any {
	_, old := printedStrings(was)
	_, current := printedStrings(now)
	lost := slices.DeleteFunc(slices.Clone(old), func(text string) bool { return slices.Contains(current, text) })
	gained := slices.DeleteFunc(current, func(text string) bool { return slices.Contains(old, text) })
	return elements(jsonv.MapLeaves(list, func(v any) any {
		if i := slices.IndexFunc(lost, func(text string) bool { return v == text }); i >= 0 && i < len(gained) {
			return gained[i]
		}
		return v
	}))
}
