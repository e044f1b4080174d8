package intent

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/prose"
)

// UpdateCommand returns the AWS CLI command that sends a patch, quoted for a POSIX shell. It returns
// "" for an empty patch, which would leave the request pending.
func UpdateCommand(cloudType, identifier string, patch []jsonpatch.Operation) string {
	if len(patch) == 0 {
		return ""
	}
	return strings.Join([]string{
		"aws cloudcontrol update-resource", option("type-name", cloudType), option("identifier", identifier), option("patch-document", jsonpatch.Compact(patch)),
	}, " \\\n  ")
}

// ReadCommand returns the AWS CLI command that prints the live model.
func ReadCommand(cloudType, identifier string) string {
	return "aws cloudcontrol get-resource " + option("type-name", cloudType) + " " + option("identifier", identifier)
}

func option(name, value string) string {
	joint := " "
	if strings.HasPrefix(value, "-") {
		joint = "=" // Otherwise the CLI takes the value for an option.
	}
	return "--" + name + joint + prose.ShellWord(value)
}
