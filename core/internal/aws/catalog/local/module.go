package local

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

// The base set is the schemas that AWS ships in its rain tool.
const (
	baseModule  = "github.com/aws-cloudformation/rain@v1.24.4"
	baseSum     = "h1:OBXwmwlKfqb+Cs7KNLY/SdPdQpXZN4ybSBYfvQF2cKs="
	baseSchemas = "internal/aws/cfn/schemas"
	baseOrigin  = "AWS's schemas as shipped in rain 1.24.4, which lack types from April 2025 on"
)

// BaseVersion names the base set.
const BaseVersion = "rain-1.24.4"

var base = sync.OnceValues(func() (*set, error) {
	dir, err := download(baseModule, baseSum)
	schemas := filepath.Join(dir, baseSchemas)
	if site := Site(); err != nil && site != "" {
		// The archive has no go command, and a copy of its own.
		dir, err = filepath.Join(site, "catalog", BaseVersion), nil
		schemas = dir
	}
	if err != nil {
		return nil, err
	}
	s, err := scan(os.DirFS(schemas))
	if err != nil {
		return nil, err
	}
	s.version, s.origin = BaseVersion, baseOrigin
	s.notices = []string{filepath.Join(dir, "LICENSE"), filepath.Join(dir, "NOTICE")}
	return s, nil
})

// download returns the directory of a module in the module cache, once its checksum has matched.
func download(module, sum string) (string, error) {
	command := exec.CommandContext(context.Background(), "go", "mod", "download", "-json", module)
	command.Dir = os.TempDir() // Inside a module, the go command would write to its go.sum.
	command.Env = append(os.Environ(), "GOWORK=off", "GOFLAGS=")
	output, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("there is no built catalog, and no go command to download one; set CCPLAY_CATALOG to a built site's catalog directory")
	}
	var answer struct{ Dir, Sum, Error string }
	switch decodeErr := json.Unmarshal(output, &answer); {
	case answer.Error != "":
		return "", fmt.Errorf("go mod download: %s", answer.Error)
	case err != nil || decodeErr != nil:
		return "", fmt.Errorf("go mod download %s: %w", module, errors.Join(err, decodeErr))
	case answer.Sum != sum:
		return "", fmt.Errorf("%s has checksum %s where %s is pinned", module, answer.Sum, sum)
	}
	return answer.Dir, nil
}
