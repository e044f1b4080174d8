package intent

import (
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/memo"
)

// Memory keeps what came of the last few updates, since most releases make the same ones. The zero
// Memory keeps nothing.
type Memory struct {
	followed *memo.Recent[attempt, followed]
	wrong    *memo.Recent[attempt, bool]
}

// NewMemory returns an empty one.
func NewMemory() Memory {
	return Memory{new(memo.Recent[attempt, followed]), new(memo.Recent[attempt, bool])}
}

type attempt struct {
	service *service.Service
	Exchange
	// serial is the live order's place in its search, which tells most attempts apart without a look at their documents.
	serial int
}

func (a attempt) Same(b attempt) bool {
	return a.serial == b.serial && a.service == b.service && a.asksAs(b.Exchange) && jsonv.Equal(a.Live, b.Live)
}

// asksAs reports whether two updates differ in nothing but the live model.
func (x Exchange) asksAs(other Exchange) bool {
	return x.Patch == other.Patch && x.Diffed == other.Diffed && jsonv.Equal(x.Believed, other.Believed) && jsonv.Equal(x.Wanted, other.Wanted)
}
