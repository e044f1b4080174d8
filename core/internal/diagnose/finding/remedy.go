package finding

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// UsePatch is the remedy of sending another patch.
func UsePatch(label string, patch []jsonpatch.Operation) report.Remedy {
	return report.Remedy{Label: label, Set: map[string]string{"patch": jsonpatch.Pretty(patch)}, ByHand: true}
}

// adopt offers to write into the config what AWS returned.
func (d *diagnosis) adopt(label string, diff difference) []report.Remedy {
	if d.Config.IsPlaceholder(diff.ConfigPath) {
		return nil
	}
	expr := config.Expr(diff.prior)
	if diff.Shape.JSON {
		if document, ok := jsonv.Decode(diff.prior.AsString()); ok {
			expr = config.JSONExpr(document)
		}
	}
	return d.edit(label)(d.Config.Set(diff.ConfigPath, expr))
}

func (d *diagnosis) ignore(path cty.Path) []report.Remedy {
	return d.edit("Ignore changes to " + quoted(path))(d.Config.IgnoreChanges(path))
}

// asList offers to declare the named set as a list, where the schema declares it by itself.
func (d *diagnosis) asList(name string) []report.Remedy {
	text, ok := d.Declared.AsList(name)
	if !ok {
		return nil
	}
	return []report.Remedy{{Label: "Declare `" + name + "` as a list", Set: map[string]string{"providerSchema": text}}}
}

func (d *diagnosis) withBehavior(label, behavior string, value any, names ...string) report.Remedy {
	return report.Remedy{Label: label, Set: map[string]string{"behaviors": d.Declared.WithBehavior(behavior, value, names...)}}
}

// edit takes the result of an edit to the config, and gives the remedy that makes it, or none when
// the edit cannot be made.
func (d *diagnosis) edit(label string) func(text string, ok bool) []report.Remedy {
	return func(text string, ok bool) []report.Remedy {
		if !ok {
			return nil
		}
		edited := d.Config.Text()
		return []report.Remedy{{Label: label, Set: map[string]string{scenario.FileField(edited.Input, edited.File): text}}}
	}
}

// removal offers to take a value out of the config.
func (d *diagnosis) removal(name string, path cty.Path) []report.Remedy {
	remedies := d.edit("Remove " + name)(d.Config.Remove(path))
	for i := range remedies {
		remedies[i].Deletes = true
	}
	return remedies
}
