package finding

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// place locates a value of the plan.
func (d *diagnosis) place(p awscc.Translated, stage string) report.Place {
	place := d.schemaPlace(p.Pointer, stage)
	if p.Attribute != nil {
		place.Attribute, place.Config = schema.PathText(p.Path), d.Config.Range(p.ConfigPath)
	}
	return place
}

// modelPlace locates a value of a Cloud Control document.
func (d *diagnosis) modelPlace(model any, pointer jsonv.Path, step int) report.Place {
	p, _ := d.Translation.Find(model, pointer)
	p.Pointer = pointer
	place := d.place(p, d.RequestStage())
	place.Step = step
	return place
}

// configPlace locates a value of the config.
func (d *diagnosis) configPlace(path cty.Path, stage string) report.Place {
	place := report.Place{Stage: stage}
	if d.AWSCC != nil {
		place = d.schemaPlace(d.AWSCC.Pointer(path), stage)
	} else {
		place.SchemaPointer, place.Schema = d.Declared.Place(schema.NamePath(path))
	}
	place.Attribute, place.Config = schema.PathText(path), d.Config.Range(path)
	return place
}

func (d *diagnosis) schemaPlace(pointer jsonv.Path, stage string) report.Place {
	place := report.Place{Pointer: pointer.String(), Stage: stage}
	for n := len(pointer); n > 0 && place.Schema == nil; n-- {
		if nodes := d.Remote.Schema.At(pointer[:n]).Nodes; len(nodes) > 0 {
			d.pointAt(&place, nodes[0].Path)
		}
	}
	return place
}

func (d *diagnosis) pointAt(place *report.Place, inSchema jsonv.Path) {
	if len(inSchema) > 0 {
		place.SchemaPointer, place.Schema = inSchema.String(), d.Remote.Schema.Outline.Name(inSchema)
	}
}
