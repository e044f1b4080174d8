package importer

import (
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/scenario"
)

func TestCommandsInEveryShell(t *testing.T) {
	const (
		start   = "aws cloudcontrol update-resource --type-name AWS::Logs::LogGroup "
		failure = "\n\nAn error occurred (ValidationException) when calling the UpdateResource operation: Model validation failed (#: a\n#: b)\n\n$ echo done\n"
		patch   = `[{"op":"add","path":"/A","value":"it's \"x\""}]`
	)
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(patch)
	for shell, command := range map[string]string{
		"POSIX":              "me@host:~$ " + start + "--identifier 'a|b' \\\n>   --patch-document '" + strings.ReplaceAll(patch, "'", `'\''`) + "'",
		"POSIX, double":      "% aws --region eu-west-1 --no-cli-pager" + start[3:] + `--identifier=a\|b --patch-document="` + escaped + `"`,
		"several lines":      start + "--identifier 'a|b' --patch-document \"[\n>  " + escaped[1:len(escaped)-1] + "\n> ]\" --output json",
		"cmd.exe":            `C:\work>` + start + "^\r\nMore? --identifier \"a|b\" --patch-document \"" + escaped + `"`,
		"PowerShell":         `PS C:\work> aws.exe` + start[3:] + "`\n>> --identifier 'a|b' --patch-document \"" + strings.NewReplacer(`\"`, "\\`\"", `"`, "`\"").Replace(patch) + `"`,
		"Windows PowerShell": start + "--identifier 'a|b' --patch-document '" + strings.ReplaceAll(escaped, "'", "''") + "'",
		"no backslashes":     start + "\n  --identifier 'a|b'\n  --patch-document \"" + escaped + `"`,
	} {
		t.Run(shell, func(t *testing.T) {
			expect(t, imported(t, typed(command+failure)).Scenario, fields{
				"client": "aws-cli", "type": "AWS::Logs::LogGroup", "identifier": "a|b", "patch": patch, "loggedError": "(#: a #: b)",
			})
		})
	}
}

func TestASessionKeepsEachErrorWithItsCommand(t *testing.T) {
	const target = " --type-name AWS::Logs::LogGroup --identifier g"
	session := "$ aws cloudcontrol get-resource" + target + " --query ResourceDescription.Properties --output text\n{\"A\":1}\n" +
		"$ aws cloudcontrol update-resource" + target + ` --patch-document '[{"op":"remove","path":"/B"}]'` + "\nAn error occurred (ValidationException) when calling it\n" +
		"$ aws cloudcontrol update-resource" + target + ` --patch-document '[{"op":"remove","path":"/A"}]'` + "\n"
	expect(t, imported(t, typed(session)).Scenario, fields{
		"client": "aws-cli", "type": "AWS::Logs::LogGroup", "identifier": "g", "live": `{"A":1}`, "patch": "/B", "loggedError": "when calling it",
	})
}

func TestADesiredStateIsToldFromALiveModel(t *testing.T) {
	model, create := File{Name: "group.json", Data: []byte(`{"Name": "a"}`)}, "aws cloudcontrol create-resource --type-name AWS::Logs::LogGroup --desired-state "
	desired := fields{"client": "aws-cli", "type": "AWS::Logs::LogGroup", "loggedDesiredState": `{"Name":"a"}`}
	ofType := File{Data: []byte("AWS::Logs::LogGroup"), Field: fieldType}
	expect(t, imported(t, typed(create+`'{"Name": "a"}'`)).Scenario, desired)
	expect(t, imported(t, model, typed(create+`file://C:\work\group.json`)).Scenario, desired)
	expect(t, imported(t, model, ofType).Scenario, desired)
	expect(t, importInto(t, scenario.Scenario{Type: "AWS::Logs::LogGroup"}, "", model).Scenario, desired)
	expect(t, imported(t, model, ofType, typed("[]")).Scenario, fields{"type": "AWS::Logs::LogGroup", "live": "Name", "patch": "[]"})
	if result := imported(t, model); !result.LacksType || result.Scenario.Live == "" {
		t.Errorf("a model alone: got %+v", result)
	}
	if advice := imported(t, typed(create+"file://group.json")).Advice; !strings.Contains(strings.Join(advice, " "), "Add that file") {
		t.Errorf("a file that is missing: got %q", advice)
	}
}

func TestPulumi(t *testing.T) {
	env := Env{CloudTypes: func() []string { return []string{"AWS::Config::ConfigRule", "AWS::S3::Bucket", "AWS::WAFv2::WebACL"} }}
	const refused = "error: operation error CloudControl: UpdateResource, https response error StatusCode: 400, api error ValidationException: Model validation failed (#: a"
	for text, want := range map[string]fields{
		" +  aws-native:s3:Bucket b created\n ~  aws-native:wafv2:WebAcl acl **updating failed** " + refused + "\n\nDiagnostics:\n  aws-native:wafv2:WebAcl (acl):\n    " +
			refused + "\n    #: b)\n\n  pulumi:pulumi:Stack (dev):\n    error: update failed\n": {"type": "AWS::WAFv2::WebACL", "loggedError": "(#: a #: b)"},
		"  aws-native:configuration:ConfigRule (r):\n    error: operation CREATE failed with \"InvalidRequest\": no\n": {
			"type": "AWS::Config::ConfigRule", "loggedError": "CreateResource failed. StatusMessage: no. ErrorCode: InvalidRequest",
		},
		"b = aws_native.s3.Bucket(\"b\")\n\n" + refused + ")": {"type": "AWS::S3::Bucket", "loggedError": "(#: a)"},
	} {
		result, problem := Import([]File{typed(text)}, scenario.Scenario{}, "", env)
		if want["client"] = "pulumi"; problem != nil {
			t.Fatal(problem)
		}
		expect(t, result.Scenario, want)
	}
}
