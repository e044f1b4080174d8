package importer

import (
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/importer/pasted"
)

// Live is the model that Cloud Control holds of one resource. CloudType and Identifier are empty when
// only the model itself was given.
type Live struct{ CloudType, Identifier, Model string }

// LiveModels reads the output of any number of `aws cloudcontrol get-resource` commands, or one model.
func LiveModels(f File) ([]Live, *source.Problem) {
	text, problem := pasted.Read(f.Name, f.Data, MaxSize)
	if problem != nil {
		return nil, problem
	}
	var all []Live
	for _, document := range pasted.Documents(text) {
		v, _ := jsonv.Decode(document)
		if model := held(get(v, "ResourceDescription"), "Properties"); model != "" {
			all = append(all, Live{str(v, "TypeName"), str(v, "ResourceDescription", "Identifier"), model})
		} else if object(v) != nil && get(v, "format_version") == nil && get(v, "terraform_version") == nil && get(v, "resource_changes") == nil {
			all = append(all, Live{Model: document})
		}
	}
	if all == nil {
		return nil, &source.Problem{Message: pasted.Subject(f.Name) + " holds no live model.", Suggestion: "Give the JSON that `aws cloudcontrol get-resource` prints."}
	}
	return all, nil
}
