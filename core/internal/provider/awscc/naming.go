package awscc

import "strings"

// IsType reports whether a resource type belongs to this provider.
func IsType(resourceType string) bool { return strings.HasPrefix(resourceType, "awscc_") }

// TypeName is the newest release's name for a CloudFormation type.
func TypeName(cloudType string) string {
	newest, _ := FindRelease("")
	return newest.TypeName(cloudType)
}

// TypeName is the resource type for a CloudFormation type.
func (b Behavior) TypeName(cloudType string) string {
	_, rest, _ := strings.Cut(cloudType, "::")
	service, thing, _ := strings.Cut(rest, "::")
	return "awscc_" + strings.ToLower(service) + "_" + b.Snake(thing)
}

var singleWords = strings.NewReplacer("CloudFormation", "Cloudformation", "CloudFront", "Cloudfront",
	"CloudWatch", "Cloudwatch", "CNAMEs", "Cnames", "FSx", "Fsx")

// Snake turns a property's name into an attribute's.
func (b Behavior) Snake(property string) string {
	property = singleWords.Replace(strings.TrimSpace(property))
	if b.OTelIsOneWord {
		property = strings.ReplaceAll(property, "OTel", "Otel")
	}
	at := func(i int) byte {
		if i < 0 || i >= len(property) {
			return 0
		}
		return property[i]
	}
	var name strings.Builder
	for i := range len(property) {
		before, c, after := at(i-1), at(i), at(i+1)
		if isLower(before) && (isUpper(c) || isDigit(c)) || isDigit(before) && (isUpper(c) || isLower(c)) ||
			isUpper(before) && isUpper(c) && isLower(after) {
			name.WriteByte('_')
		}
		switch {
		case isUpper(c):
			name.WriteByte(c - 'A' + 'a')
		case isLower(c) || isDigit(c):
			name.WriteByte(c)
		default:
			name.WriteByte('_')
		}
	}
	return name.String()
}

// Pascal is the property name that a person would guess from an attribute's.
func Pascal(attribute string) string {
	words := strings.Split(attribute, "_")
	for i, word := range words {
		if word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
