package finding

import (
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// Respellings gives the schema's name for each key inside p that is sent in another spelling, by the
// key's pointer.
func Respellings(t *trace.Trace, p awscc.Translated) map[string]string {
	_, rows := (&diagnosis{Trace: t}).untranslated(p)
	names := make(map[string]string, len(rows))
	for _, row := range rows {
		names[row.Path] = row.Right
	}
	return names
}

// Intended returns the attribute that a stray name is most likely a misspelling of, or "".
func Intended(t *trace.Trace, stray config.Stray) string {
	return source.Nearest(stray.Name, (&diagnosis{Trace: t}).namesIn(stray.Parent))
}
