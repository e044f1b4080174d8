package mask

import (
	_ "embed"
	"regexp"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// fixedWords has a section for each kind of word that AWS or Terraform fixes.
//
//go:embed words.txt
var fixedWords string

var partitions = []string{"aws", "aws-cn", "aws-us-gov", "aws-iso", "aws-iso-b", "aws-eusc"}

// words are all that may leave as they are, apart from what a schema names at one place. Each comes
// from words.txt, the catalog's list of types or the resource's schema, and none from a value.
type words struct {
	values, services map[string]bool
	// names are folded. phrases and messages are in lower case.
	names, phrases, messages map[string]bool
	// listed holds the enums of the whole schema, for text in which a value's place is not known.
	listed map[string]bool
}

func newWords(cloudTypes []string) *words {
	w := &words{map[string]bool{"": true}, map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	sections := map[string]map[string]bool{"[values]": w.values, "[services]": w.services, "[names]": w.names, "[phrases]": w.phrases, "[messages]": w.messages}
	var section map[string]bool
	for line := range strings.Lines(fixedWords) {
		if heading, _, _ := strings.Cut(line, " "); sections[heading] != nil {
			section = sections[heading]
			continue
		}
		for word := range strings.FieldsSeq(line) {
			section[word] = true
		}
	}
	for _, cloudType := range cloudTypes {
		if parts := strings.Split(cloudType, "::"); len(parts) == 3 && parts[0] == "AWS" {
			w.services[strings.ToLower(parts[1])] = true
			for _, word := range wordsOf(parts[1] + "_" + parts[2]) {
				w.phrases[word] = true
			}
			w.phrases[strings.ToLower(parts[2])] = true
		}
	}
	return w
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(awscc.Behavior{}.Snake(text), func(r rune) bool { return r == '_' })
}

// addObject makes the names of a provider schema public. seen spares a shared object a second visit.
func (w *words) addObject(o *schema.Object, seen map[*schema.Object]bool) {
	if o == nil || seen[o] {
		return
	}
	seen[o] = true
	for _, a := range o.Attributes {
		w.names[fold(a.Name)] = true
		if w.addObject(a.Nested, seen); a.Nested == nil && !a.Type.IsPrimitiveType() {
			printed, _ := a.Type.MarshalJSON() // Only capsule types fail.
			members, _ := jsonv.Decode(string(printed))
			jsonv.Walk(members, func(path jsonv.Path, _ any) bool {
				if len(path) > 0 && !arrayIndex.MatchString(path[len(path)-1]) {
					w.names[fold(path[len(path)-1])] = true
				}
				return true
			})
		}
	}
}

// addDocument makes the names and enums of a resource schema public.
func (w *words) addDocument(document any) {
	jsonv.Walk(document, func(path jsonv.Path, v any) bool {
		if len(path) < 2 {
			return true
		}
		switch text, isText := v.(string); path[len(path)-2] {
		case "properties":
			w.names[fold(path[len(path)-1])] = true
		case "enum":
			w.listed[text] = isText
		}
		return true
	})
}

var (
	region           = regexp.MustCompile(`^(us|us-gov|eu|ap|sa|ca|me|af|il|mx|cn)-(north|south|east|west|central|northeast|northwest|southeast|southwest)-\d$`)
	servicePrincipal = regexp.MustCompile(`^([a-z0-9-]+)\.amazonaws\.com$`)
	phraseLetters    = regexp.MustCompile(`^[A-Za-z0-9/*_-]*$`)
)

// isValue reports whether a string is public wherever it stands.
func (w *words) isValue(text string) bool {
	service, action, isAction := strings.Cut(text, ":")
	principal := servicePrincipal.FindStringSubmatch(text)
	return w.values[text] || region.MatchString(text) || principal != nil && w.services[principal[1]] ||
		isAction && w.services[service] && action != "" && w.isPhrase(action)
}

// isName reports whether a member's name is a schema's in any spelling, or a policy's.
func (w *words) isName(name string) bool {
	name = fold(name)
	for _, prefix := range []string{"forallvalues:", "foranyvalue:"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return w.names[name] || w.names[strings.TrimSuffix(name, "ifexists")]
}

// isPhrase reports whether a name such as GetObject or log-group is made of AWS's own words alone.
func (w *words) isPhrase(text string) bool {
	for _, word := range wordsOf(text) {
		if !w.phrases[word] && !w.phrases[strings.TrimSuffix(word, "s")] {
			return false
		}
	}
	return phraseLetters.MatchString(text)
}
