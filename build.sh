#!/usr/bin/env bash
# Builds, serves and checks ccplay. docs/building.md has the details.
set -euo pipefail

usage() {
  cat <<'USAGE'
usage: ./build.sh COMMAND [--schemas SOURCE]... [--atlas] [--quick] [--out DIR] [--port N] [--only TABLE]

  serve     build, then serve the site on 127.0.0.1
  build     write the site to dist/ and the command line to .cache/bin/ccplay
  page      after a build, redo only what is under web/
  dist      pack the site and the command line into release/
  test      lint, type check, Go tests and browser tests in Chromium
  browsers  build, then run a short suite in Firefox and WebKit
  lint      golangci-lint, Biome and the type check
  bench     measure size and speed, in Chromium and natively, beside the first release

  --schemas  add to the catalog: the provider's git directory, bundle or URL,
             for each release's own schemas, or a folder or zip of schemas
  --atlas    for build and dist: hunt in every type of the newest release, for
             the page's atlas; it takes a few minutes
  --quick    pack the core faster and less tightly, as serve, page and the tests do
  --out      write the site there in place of dist/
  --port     the port for serve
  --only     for bench, one table: loading, editing, large or growth
USAGE
}

readonly golangci_version=2.12.2 baseline=34462a3
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
readonly root cache=$root/.cache
out=$root/dist
schemas=()
port=()
only=()
atlas=
# Brotli's level 11 packs a seventh smaller than 9, and takes over ten times as long.
quality=11

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'build.sh: %s\n' "$*" >&2; exit 2; }
has() { command -v "$1" >/dev/null; }
absolute() { [[ $1 == /* ]] && echo "$1" || echo "$PWD/$1"; }
in_web() { (cd "$root/web" && PATH=$root/web/node_modules/.bin:$PATH "$@"); }
for_wasm() { GOOS=js GOARCH=wasm "$@"; }

need_tools() {
  has go || die "Go is missing. Install it from https://go.dev/dl/."
  has npm || die "Node.js is missing. Install version 20 or later from https://nodejs.org/."
  (($(node -p 'parseInt(process.versions.node)') >= 20)) || die "Node.js $(node --version) is too old; 20 or later is needed."
  mkdir -p "$cache/bin" "$cache/wasm" web/src/generated
  # npm writes this file at the end of each install.
  if [[ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]]; then
    say "Installing the page's packages"
    in_web npm ci --no-audit --no-fund
    touch web/node_modules/.package-lock.json
  fi
}

need_golangci() {
  export PATH=$cache/bin:$PATH
  [[ $(golangci-lint version --short 2>/dev/null) == "$golangci_version" ]] && return
  say "Installing golangci-lint $golangci_version into .cache/bin, which takes a few minutes once"
  GOBIN=$cache/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$golangci_version"
}

# install_debian ADVICE PACKAGE... installs as root on Debian, and elsewhere stops with the advice.
install_debian() {
  { ((EUID == 0)) && has apt-get; } || die "$1 On Debian: sudo apt-get install ${*:2}"
  say "Installing ${*:2}"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${@:2}"
}

need_chromium() {
  local name
  for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if has "$name"; then
      CHROMIUM=$(command -v "$name")
      export CHROMIUM
      return
    fi
  done
  install_debian "The browser tests need Chromium; install it, or set CHROMIUM to its path." chromium fonts-liberation
  export CHROMIUM=/usr/bin/chromium
}

# WebKit has no headless mode, so it gets a display from Xvfb.
need_other_browsers() {
  local missing=()
  [[ ${FIREFOX:-} ]] || has firefox-esr || has firefox || missing+=(firefox-esr)
  has WebKitWebDriver || missing+=(webkit2gtk-driver)
  has xvfb-run && has xauth || missing+=(xvfb xauth)
  ((${#missing[@]} == 0)) || install_debian "This suite needs Firefox, WebKit's driver and Xvfb." "${missing[@]}" fonts-liberation
  FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox)}
  export FIREFOX PATH=$PATH:$cache/geckodriver/bin
  has geckodriver && return
  has micromamba || die "This suite needs geckodriver on PATH, or micromamba to install it."
  say "Installing geckodriver into .cache"
  micromamba create --quiet --yes --prefix "$cache/geckodriver" --channel conda-forge geckodriver
}

# generate FILE COMMAND... leaves FILE as it was if the command fails.
generate() {
  "${@:2}" >"$cache/generated.$$" && mv "$cache/generated.$$" "$1"
}

build_sources() {
  say "Building the catalog, the gallery and the page's types"
  generate web/src/generated/types.ts go run ./core/internal/dev/tstypes core/internal/{base/source,base/jsonpatch,terraform,aws/service,report,page/protocol,scenario,dev/site}
  generate web/src/generated/site.json go run ./core/internal/dev/site "$cache/catalog" examples ${schemas[@]+"${schemas[@]}"}
}

go_modules() {
  local line=$'{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}'
  printf 'Go %s\t%s\n' "$(go env GOVERSION)" "$(go env GOROOT)"
  for_wasm go list -deps -f "$line" ./wasm
  go list -deps -f "$line" ./core/cmd/ccplay
}

build_core() {
  say "Compiling the core to WebAssembly, and the command line"
  # Inlining enlarges the download, so only the packages that all the rest spends its time in keep it.
  local package flags=(-trimpath -buildvcs=false "-ldflags=-s -w" -gcflags=all=-l)
  for package in runtime internal/{runtime/...,abi,bytealg,byteorder,chacha8rand,goarch,stringslite} math/{big,bits} strings unicode/utf8 \
    golang.org/x/text/unicode/norm github.com/zclconf/go-cty/cty{,/ctystrings} ./core/internal/base/{jsonv,values}; do
    flags+=("-gcflags=$package=")
  done
  # Go would take a tuned module for up to date, and none can be tuned twice.
  rm -f "$cache"/wasm/{core,sdk}.wasm
  for_wasm go build "${flags[@]}" -tags nosdk -o "$cache/wasm/core.wasm" ./wasm
  for_wasm go build "${flags[@]}" -o "$cache/wasm/sdk.wasm" ./wasm
  go run ./core/internal/dev/tunewasm "$cache"/wasm/{core,sdk}.wasm
  cat "$(go env GOROOT)/lib/wasm/wasm_exec.js" >"$cache/wasm/wasm_exec.js"
  go build -o "$cache/bin/ccplay" ./core/cmd/ccplay
  generate "$cache/go-modules.txt" go_modules
}

# compile FILE turns a TypeScript file of web/ into a script for Node 20, and prints its path.
compile() {
  local script=node_modules/.cache/${1//\//-}.mjs
  in_web esbuild "$1" --bundle --platform=node --format=esm --packages=external --log-level=warning "--outfile=$script" && echo "$script"
}

run_script() {
  local script
  script=$(compile "$1")
  in_web node "$script" "${@:2}"
}

# The page reads null as having no atlas.
build_atlas() {
  echo null >"$cache/atlas.json"
  [[ $atlas ]] || return 0
  say "Hunting in every type, for the atlas"
  CCPLAY_CATALOG=$cache/catalog generate "$cache/atlas.json" "$cache/bin/ccplay" hunt --format atlas
}

build_page() {
  [[ -f $cache/go-modules.txt ]] || die "Run ./build.sh build first."
  # The build deletes what it finds in assets/ and catalog/.
  [[ $out == "$root/dist" || -f $out/sw.js || -z $(ls -A "$out" 2>/dev/null) ]] || die "$out holds other files; give an empty directory."
  say "Packing the core and bundling the page"
  run_script build/site.ts "$out" "$quality"
  cp "$cache/atlas.json" "$out/" 2>/dev/null || echo null >"$out/atlas.json"
  say "The site is in ${out#"$root/"}/"
}

build() {
  build_sources
  build_core
  build_atlas
  build_page
}

pack() {
  local name stage
  name=ccplay-$(go env GOOS)-$(go env GOARCH)
  stage=$cache/pack/$name
  rm -rf "$cache/pack"
  mkdir -p "$stage" release
  CGO_ENABLED=0 go build -trimpath "-ldflags=-s -w" -o "$stage/" ./core/cmd/ccplay
  cp -R "$out" "$stage/site"
  cp -R README.md docs examples "$stage/"
  tar -czf "release/$name.tar.gz" -C "$cache/pack" "$name"
  say "The archive is release/$name.tar.gz. Unpack it anywhere and run ./ccplay serve"
}

lint() {
  need_golangci
  say "Linting"
  golangci-lint run ./...
  # The code that only the second module calls would count as unused here.
  for_wasm golangci-lint run --build-tags nosdk --tests=false --disable unused,unparam ./wasm/... ./core/internal/{provider/declared,terraform/config}/...
  in_web biome check --error-on-warnings .
  local project
  for project in $(cd web && find . -name node_modules -prune -o -name tsconfig.json -print); do
    in_web tsc --project "$project"
  done
}

check() {
  need_chromium
  build
  lint
  say "Running the Go tests"
  go test ./...
  say "Running the browser tests"
  CCPLAY_SITE=$out in_web playwright test
}

other_browsers() {
  need_other_browsers
  build
  say "Running the short suite in Firefox and WebKit"
  local script
  script=$(compile webdriver/suite.ts)
  in_web xvfb-run --auto-servernum --server-args="-screen 0 1440x900x24" node --test-reporter=spec "$script" "$out"
}

# Times vary with the machine, so the first release is built too and measured in turn with this build.
bench() {
  need_chromium
  local old=$cache/baseline
  if [[ ! -f $old/dist/index.html ]]; then
    say "Building commit $baseline, to measure beside this one"
    mkdir -p "$old"
    git archive "$baseline" | tar -x -C "$old"
    "$old/build.sh" build
  fi
  build
  run_script bench/main.ts "$out" "$cache/bin/ccplay" "$old" "$baseline" ${only[@]+"${only[@]}"}
}

command=${1:-}
shift || true
while (($#)); do
  [[ $1 == --*=* ]] && set -- "${1%%=*}" "${1#*=}" "${@:2}"
  case $1 in
    --schemas)
      [[ -e ${2:-} || ${2:-} == *:* ]] || die "--schemas needs a directory, bundle, zip file or URL, and '${2:-}' is none."
      if [[ -e $2 ]]; then schemas+=("$(absolute "$2")"); else schemas+=("$2"); fi
      ;;
    --out) out=$(absolute "${2:?--out needs a directory}") ;;
    --port) port=(--port "${2:?--port needs a number}") ;;
    --only) only+=("${2:?--only needs the name of a table}") ;;
    --atlas) atlas=1; shift; continue ;;
    --quick) quality=9; shift; continue ;;
    -h | --help) usage; exit ;;
    *) die "Unknown option '$1'. See ./build.sh help." ;;
  esac
  shift 2
done

cd "$root"
[[ $command =~ ^(serve|page|test|browsers)$ ]] && quality=9
[[ $atlas && ! $command =~ ^(build|dist)$ ]] && die "--atlas is for build and dist. To serve an atlas, build it and run .cache/bin/ccplay serve."
case $command in
  serve) need_tools; build; exec "$cache/bin/ccplay" serve ${port[@]+"${port[@]}"} "$out" ;;
  build) need_tools; build ;;
  page) need_tools; build_page ;;
  dist) need_tools; build; pack ;;
  test) need_tools; check ;;
  browsers) need_tools; other_browsers ;;
  lint) need_tools; build_sources; lint ;;
  bench) need_tools; bench ;;
  help | -h | --help) usage ;;
  *) usage >&2; exit 2 ;;
esac
