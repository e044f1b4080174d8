package importer

import (
	"regexp"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

var (
	// pulumiType finds a type of aws-native in Pulumi's output, or else where a program makes one.
	pulumiType    = regexp.MustCompile(`aws-native:(\w+):(\w+)|(?i:aws_?native)\.(\w+)\.([A-Z]\w*)\(`)
	pulumiFailure = regexp.MustCompile(`operation (CREATE|UPDATE) failed with "(\w+)": (.*)`)
)

// readPulumi reads the errors of Pulumi's aws-native provider, each for the type that was named last.
// It reports whether there are any.
func (e *evidence) readPulumi(text string) bool {
	if len(text) > maxHCL || !strings.Contains(text, "error: ") || !containsAny(text, "aws-native", "Diagnostics:", "pulumi", "error: operation ") || strings.Contains(text, "awscc") {
		return false
	}
	lines := strings.Split(text, "\n")
	module, name, found := "", "", false
	for i := 0; i < len(lines); i++ {
		if m := pulumiType.FindStringSubmatch(lines[i]); m != nil {
			module, name = m[1]+m[3], m[2]+m[4]
		}
		_, message, isError := strings.Cut(strings.Replace(lines[i], "* ", "error: ", 1), "error: ")
		if !isError || !strings.Contains(message, "CloudControl: ") && !pulumiFailure.MatchString(message) {
			continue
		}
		for ; i+1 < len(lines) && strings.TrimSpace(lines[i+1]) != "" && !containsAny(lines[i+1], "error: ", "aws-native:", "pulumi:pulumi"); i++ {
			message += " " + strings.TrimSpace(lines[i+1])
		}
		if m := pulumiFailure.FindStringSubmatch(message); m != nil {
			message = failedOperation(m[1]) + handlerFailure(m[3], m[2])
		}
		s := &sighting{identity: ofType(e.pulumiCloudType(module, name))}
		e.addError(s, strings.TrimSpace(message))
		s.add(e.part("Pulumi's aws-native provider", fieldClient, stated, fixed(scenario.Pulumi)))
		e.sightings, found = append(e.sightings, s), true
	}
	return found
}

// pulumiCloudType finds the type that Pulumi spells in its own letter case, or returns "". Pulumi
// lengthens a name that would clash with another, such as Config to configuration.
func (e *evidence) pulumiCloudType(module, name string) string {
	if name == "" {
		return ""
	}
	near := ""
	for _, cloudType := range e.env.cloudTypes() {
		parts := strings.Split(strings.ToLower(cloudType), "::")
		switch module, name := strings.ToLower(module), strings.ToLower(name); {
		case len(parts) != 3:
		case parts[1] == module && parts[2] == name:
			return cloudType
		case (parts[1] == module || parts[1]+"uration" == module || parts[1]+"_" == module) && parts[2] == strings.TrimSuffix(name, "resource"):
			near = cloudType
		}
	}
	if near == "" {
		e.advise("The catalog has no type for Pulumi's " + prose.Code(module+":"+name) + ". Add its resource schema.")
	}
	return near
}
