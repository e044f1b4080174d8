package share

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// The kinds of secret, as the user reads them.
const (
	kindAccount   = "account id"
	kindARN       = "ARN"
	kindName      = "name in an ARN"
	kindEmail     = "e-mail address"
	kindAccessKey = "access key"
	kindKey       = "key"
	kindPassword  = "password or token"
	kindWriteOnly = "write-only value"
	kindSensitive = "sensitive value"
	kindChosen    = "chosen value"
)

// Below these lengths a value, or a piece of one, is too common to be replaced.
const (
	shortest      = 4
	shortestPiece = 6
)

// detector finds one kind of secret by its look, as the first group of a pattern.
type detector struct {
	kind    string
	pattern *regexp.Regexp
}

var detectors = sync.OnceValue(func() []detector {
	return []detector{
		{kindARN, regexp.MustCompile(`(arn:aws[a-z-]*:[a-z0-9-]+:[a-z0-9*-]*:(?:\d{12}|\*)?:[\w*/](?:[\w+=.@:/*-]*[\w*/])?)`)},
		{kindAccount, regexp.MustCompile(`(\d{12,})`)},
		{kindEmail, regexp.MustCompile(`(?:\\[nrt]|\\u[0-9a-f]{4})?(\w[\w.+-]*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,})`)},
		{kindAccessKey, regexp.MustCompile(`((?:AKIA|ASIA)[A-Z0-9]{16})`)},
		{kindKey, regexp.MustCompile(`(gh[pousr]_\w{20,}|github_pat_\w{20,}|xox[a-z]-[\w-]{10,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})`)},
		{kindPassword, regexp.MustCompile(`://[\w.-]+:([^\s"\\@/$]+)@`)},
	}
})

var (
	privateKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)PRIVATE KEY-----(.*?)(?:-----END|$)`) })
	keyLine    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\\[nr])*([A-Za-z0-9+/=]{16,})`) })
	// namedSecret matches up to the opening quote of a value whose name gives it away, in HCL, in
	// JSON and in JSON inside a string. Its group is the backslashes that escape that quote.
	namedSecret = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:password|passwd|passphrase|secret|token|(?:api|access|private|secret)[_-]?key)` +
			`(?:\\*"\s*(?:\{\s*(?:\w+\s*=.*\s+)*?default|,?\s*\\*"?value\\*"?)?)?\s*[:=]\s*(\\*)"`)
	})
)

// Secrets lists what looks private in s, with the stand-in that Redact would give each.
func Secrets(s scenario.Scenario, env Env) []protocol.Secret {
	return findSecrets(s, nil, env.Run(s), env)
}

// finder gathers the kind of each secret value. The first kind found stays.
type finder struct {
	env   Env
	kinds map[string]string
	// written holds the strings of the configuration being searched, in order.
	written []string
}

func (f *finder) add(kind, value string) {
	if f.kinds[value] == "" && len(value) >= shortest && !strings.Contains(value, "⟨") && !isStandIn(kind, value) {
		f.kinds[value] = kind
	}
}

func findSecrets(s scenario.Scenario, chosen []string, r *report.Report, env Env) []protocol.Secret {
	f := finder{env: env, kinds: map[string]string{}}
	var texts []string
	for _, field := range privateFields(&s) {
		if !field.IsSchema() {
			f.byLook(*field.Text)
			texts = append(texts, *field.Text)
		}
	}
	f.bySchema(s, r)
	all := strings.Join(texts, "\n")
	f.byName(all)
	quoted := setOf(strings.SplitSeq(all, `"`))
	for _, value := range jsonv.Keys(f.kinds) {
		if f.kinds[value] == kindARN {
			for name := range strings.FieldsFuncSeq(value[len(arnHead(value)):], func(r rune) bool { return r == '/' || r == ':' }) {
				if quoted[name] && !isWord(name) {
					f.add(kindName, name)
				}
			}
		}
	}
	var secrets []protocol.Secret
	for _, value := range jsonv.Keys(f.kinds) {
		secrets = append(secrets, protocol.Secret{Value: value, Kind: f.kinds[value]})
	}
	slices.SortStableFunc(secrets, func(a, b protocol.Secret) int { return cmp.Compare(strings.ToLower(a.Kind), strings.ToLower(b.Kind)) })
	// Chosen values come last, so that they do not change the stand-ins that the user was shown.
	for _, value := range chosen {
		if f.kinds[value] == "" && value != "" {
			f.kinds[value] = kindChosen
			secrets = append(secrets, protocol.Secret{Value: value, Kind: kindChosen})
		}
	}
	m := newMasker(all)
	for i := range secrets {
		secrets[i].StandIn = m.standIn(secrets[i].Kind, secrets[i].Value)
	}
	search := newSearch(secrets)
	for _, field := range privateFields(&s) {
		for _, o := range search.in(field) {
			if !slices.Contains(o.of.Fields, field.Name) {
				o.of.Fields = append(o.of.Fields, field.Name)
			}
		}
	}
	return slices.DeleteFunc(secrets, func(s protocol.Secret) bool { return s.Fields == nil })
}

// privateFields leaves out the fields that only pick a version or a type.
func privateFields(s *scenario.Scenario) []scenario.Field {
	return slices.DeleteFunc(s.Fields(), func(f scenario.Field) bool {
		return slices.Contains([]string{"sdk", "release", "catalog", "type"}, f.Name)
	})
}

func (f *finder) byLook(text string) {
	for _, d := range detectors() {
		for _, match := range d.pattern.FindAllStringSubmatch(text, -1) {
			if d.kind != kindAccount || len(match[1]) == 12 {
				f.add(d.kind, match[1])
			}
		}
	}
	for _, block := range privateKey().FindAllStringSubmatch(text, -1) {
		for _, line := range keyLine().FindAllStringSubmatch(block[1], -1) {
			f.add(kindKey, line[1])
		}
	}
}

func (f *finder) byName(text string) {
	for _, at := range namedSecret().FindAllStringSubmatchIndex(text, -1) {
		escapes := at[3] - at[2]
		line, _, _ := strings.Cut(text[at[1]:min(at[1]+4096, len(text))], "\n")
		value := upToQuote(line, escapes)
		if strings.Contains(strings.ReplaceAll(value, "$${", ""), "${") || strings.HasPrefix(value, "arn:") || strings.HasPrefix(value, "{{resolve:") {
			continue
		}
		// A quote inside n strings has 2^n - 1 backslashes.
		for levels := escapes + 1; levels > 0; levels /= 2 {
			if plain, err := strconv.Unquote(`"` + value + `"`); err == nil {
				value = plain
			}
		}
		f.add(kindPassword, value)
	}
}

// upToQuote returns the text before the quote that closes a string opened by one with so many
// backslashes.
func upToQuote(text string, escapes int) string {
	for i := range len(text) {
		if text[i] == '"' && (i-len(strings.TrimRight(text[:i], `\`)))%(2*escapes+2) == escapes {
			return text[:i-escapes]
		}
	}
	return text
}

// bySchema finds the values of sensitive attributes and write-only properties.
func (f *finder) bySchema(s scenario.Scenario, r *report.Report) {
	for _, text := range []string{s.Config, s.Before} {
		if file, _ := config.Parse(source.New("", text)); file != nil {
			f.written = file.Strings()
			for _, value := range file.Sensitive() {
				f.add(kindSensitive, value)
			}
		}
		if d := f.env.decode(text, r); d != nil {
			f.inAttributes(values.ToJSON(d.Value), f.env.Schema, nil)
		}
	}
	f.written = nil
	document := func(doc scenario.Doc) any {
		v, _ := jsonv.Decode(string(doc))
		return v
	}
	f.inAttributes(document(s.State), f.env.Schema, nil)
	if s.SDK != "" {
		f.inAttributes(document(s.Result), f.env.Schema, nil)
	}
	for _, doc := range []scenario.Doc{s.Live, s.Result, s.LoggedDesiredState} {
		f.inModel(document(doc), nil)
	}
	for _, doc := range []scenario.Doc{s.Patch, s.LoggedPatch} {
		operations, _ := document(doc).([]any)
		for _, operation := range operations {
			members, _ := operation.(map[string]any)
			if pointer, _ := members["path"].(string); pointer == "" || pointer[0] == '/' {
				f.inModel(members["value"], jsonv.ParsePath(pointer))
			}
		}
	}
}

// inAttributes searches an object of attributes that lies at path in the model.
func (f *finder) inAttributes(v any, s *schema.Object, path jsonv.Path) {
	members, _ := v.(map[string]any)
	for _, name := range jsonv.Keys(members) {
		a := s.Get(name)
		if a == nil {
			continue
		}
		member, at := members[name], path.Child(a.Property)
		switch {
		case a.Nested != nil && !a.Sensitive && a.Nesting == schema.Single:
			f.inAttributes(member, a.Nested, at)
		case a.Nested != nil && !a.Sensitive:
			jsonv.Walk(member, func(inner jsonv.Path, element any) bool {
				if len(inner) == 1 {
					f.inAttributes(element, a.Nested, at.Child(inner[0]))
				}
				return len(inner) == 0
			})
		case len(a.Enum) > 0:
		case a.Sensitive:
			f.inValue(kindSensitive, member)
		default:
			f.inModel(member, at)
		}
	}
}

// inModel searches a value that lies at path in the model.
func (f *finder) inModel(v any, path jsonv.Path) {
	if f.env.Cloud == nil {
		return
	}
	jsonv.Walk(v, func(inner jsonv.Path, v any) bool {
		if _, ok := v.(string); ok {
			if at := slices.Concat(path, inner); f.env.Cloud.WriteOnly.Covers(at) && f.env.Cloud.At(at).Keyword("enum") == nil {
				f.inValue(kindWriteOnly, v)
			}
		}
		return true
	})
}

// inValue adds every string in v. Of a string that holds JSON it adds the strings inside, since
// the configuration may spell only those.
func (f *finder) inValue(kind string, v any) {
	jsonv.Walk(v, func(_ jsonv.Path, v any) bool {
		if text, ok := v.(string); ok {
			if inner, nested := nestedJSON(text); nested {
				f.inValue(kind, inner)
			} else {
				f.add(kind, text)
				f.addIngredients(kind, text)
			}
		}
		return true
	})
}

// addIngredients finds the strings from which a configuration builds a secret that it does not
// spell out, by a template or by base64encode.
func (f *finder) addIngredients(kind, secret string) {
	if _, spelt := slices.BinarySearch(f.written, secret); spelt {
		return
	}
	if decoded, err := base64.StdEncoding.DecodeString(secret); err == nil {
		secret += string(decoded)
	}
	for _, piece := range f.written {
		if piece = strings.TrimFunc(piece, isSeparator); len(piece) >= shortestPiece && strings.Contains(secret, piece) {
			f.add(kind, piece)
		}
	}
}

// nestedJSON returns the object or array that a string holds.
func nestedJSON(text string) (any, bool) {
	if trimmed := strings.TrimSpace(text); !strings.HasPrefix(trimmed, "{") && !strings.HasPrefix(trimmed, "[") {
		return nil, false
	}
	return jsonv.Decode(text)
}
