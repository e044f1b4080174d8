package terraform

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Address names a resource, or one instance of it.
type Address struct {
	// Modules are the calls that lead to the resource from the root module.
	Modules    []Call
	Type, Name string
	Key        Key
}

// Call is one instance of a module.
type Call struct {
	Name string
	Key  Key
}

// Key is an instance's key as an address shows it, such as [0] or ["eu"], or empty.
type Key string

// IndexKey is the key of an instance that count makes.
func IndexKey(index int) Key { return Key("[" + strconv.Itoa(index) + "]") }

// NameKey is the key of an instance that for_each makes.
func NameKey(name string) Key { return Key("[" + Quote(name) + "]") }

// Prefix is what the address of everything in a module starts with.
func Prefix(modules []Call) string {
	var b strings.Builder
	for _, call := range modules {
		b.WriteString("module." + call.Name + string(call.Key) + ".")
	}
	return b.String()
}

// String writes the address as Terraform does.
func (a Address) String() string { return Prefix(a.Modules) + a.Type + "." + a.Name + string(a.Key) }

// Block is the address of the resource block, without any key.
func (a Address) Block() string {
	block := Address{Type: a.Type, Name: a.Name}
	for _, call := range a.Modules {
		block.Modules = append(block.Modules, Call{Name: call.Name})
	}
	return block.String()
}

// Provider is the name of the provider that the type implies.
func (a Address) Provider() string {
	name, _, _ := strings.Cut(a.Type, "_")
	return name
}

var addressPart = regexp.MustCompile(`^([\pL_][\pL\pN_-]*)\.([\pL_][\pL\pN_-]*)(\[(?:\d+|"(?:[^"\\]|\\.)*")\])?(\.|$)`)

// ParseAddress reads the address of a managed resource.
func ParseAddress(text string) (Address, bool) {
	var a Address
	for {
		switch part := addressPart.FindStringSubmatch(text); {
		case part == nil:
			return Address{}, false
		case part[4] == "":
			a.Type, a.Name, a.Key = part[1], part[2], Key(part[3])
			return a, a.Type != "module"
		case part[1] != "module":
			return Address{}, false
		default:
			a.Modules, text = append(a.Modules, Call{part[2], Key(part[3])}), text[len(part[0]):]
		}
	}
}

// Quote writes an HCL string in which nothing is interpolated.
func Quote(s string) string {
	var b strings.Builder
	b.WriteByte('"')
	for i, r := range s {
		switch at := strings.IndexRune("\"\\\n\r\t", r); {
		case at >= 0:
			b.WriteString(`\` + `"\nrt`[at:at+1])
		case (r == '$' || r == '%') && strings.HasPrefix(s[i+1:], "{"):
			b.WriteString(s[i:i+1] + s[i:i+1])
		// A sign just before the doubled one would be read as part of the escape.
		case (r == '$' || r == '%') && (strings.HasPrefix(s[i+1:], "${") || strings.HasPrefix(s[i+1:], "%{")), !unicode.IsPrint(r) && r <= 0xffff:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}
