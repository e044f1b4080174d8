version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupword
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - makezero
    - modernize
    - nolintlint
    - reassign
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        bridge:
          files: ["**/core/**"]
          deny:
            - { pkg: github.com/hack-pad/safejs, desc: only wasm/ talks to JavaScript }
            - { pkg: syscall/js, desc: only wasm/ talks to JavaScript }
        layers:
          files: ["**/internal/base/**", "**/internal/terraform/**", "**/internal/provider/**", "**/internal/aws/**", "!$test"]
          deny:
            - { pkg: github.com/ccplay/ccplay/core/internal/report, desc: only the layers above make a report }
            - { pkg: github.com/ccplay/ccplay/core/internal/diagnose, desc: what copies a real program knows nothing of its diagnosis }
            - { pkg: github.com/ccplay/ccplay/core/internal/engine, desc: the engine lies above }
        download:
          files: ["$all", "!$test", "!**/core/cmd/**", "!**/internal/dev/**", "!**/catalog/local/**"]
          deny:
            - { pkg: net/http, desc: it would add too much to the page's download }
            - { pkg: text/template, desc: it stops the linker from dropping unused methods }
    thelper:
      test: { begin: false }
      benchmark: { begin: false }
      tb: { begin: false }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/ccplay/ccplay]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
