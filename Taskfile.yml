# Without Task installed: go run github.com/go-task/task/v3/cmd/task@v3.54.0 test
version: "3"

run: once

vars:
  GOLANGCI_LINT_VERSION: 2.15.0
  GOLANGCI_LINT: .tools/golangci-lint{{exeExt}}
  # The last that runs on Node.js 20.
  WRANGLER_VERSION: 4.86.0

tasks:
  dev:
    desc: Serve the site, and build it again on every change
    cmd: go run ./build serve -watch {{.CLI_ARGS}}

  build:
    desc: Write the site to dist/, or to PACKICE_DIST
    cmd: go run ./build -out "${PACKICE_DIST:-dist}"

  dist:
    desc: Write zips of the site, and of the command for Windows, macOS and Linux, to release/
    cmd: go run ./build release

  cloudflare:
    desc: Build the site and run wrangler with the arguments after --, such as dev or deploy
    dir: web
    env:
      WRANGLER_SEND_METRICS: "false"
      # No script reads request.cf, so `dev` need not fetch one from Cloudflare.
      CLOUDFLARE_CF_FETCH_ENABLED: "false"
    cmds:
      - go run ../build
      - npx --yes wrangler@{{.WRANGLER_VERSION}} {{.CLI_ARGS}}

  generate:
    desc: Update the files generated from templ pages and the Go API
    cmd: go run ./build generate

  lint:
    desc: Run the linters and the type checker
    cmds:
      - task: lint:go
      - task: lint:web

  lint:go:
    desc: Check generated files and go.mod, and lint Go for this system and for js/wasm
    deps: [golangci-lint]
    env:
      # Collecting garbage less often saves the linter about a sixth of its time. The limit bounds what that costs.
      GOGC: "400"
      GOMEMLIMIT: 3GiB
    vars:
      # Prints a package's folder if the system decides which of its files are built.
      IF_IT_VARIES: '{{`{{if .IgnoredGoFiles}}.{{slice .ImportPath (len .Module.Path)}}{{end}}`}}'
    cmds:
      - go run ./build generate -check
      - go mod tidy -diff
      - "{{.GOLANGCI_LINT}} run"
      # The rest of core has the same files under js/wasm, and has just been linted.
      - |
        varying=$(go list -e -f '{{.IF_IT_VARIES}}' ./core/...)
        export GOOS=js GOARCH=wasm
        {{.GOLANGCI_LINT}} run ./wasm/... $varying $(go list -e -f '{{.IF_IT_VARIES}}' ./core/...)

  lint:web:
    desc: Lint and type-check TypeScript and CSS
    deps: [npm-packages]
    dir: web
    cmd: npm run --silent lint

  test:
    desc: Run every check
    cmds:
      - task: lint
      - task: test:go
      - task: test:wasm
      - task: test:browser

  test:go:
    desc: Run the Go tests
    # The linter runs vet, here and for test:wasm.
    cmd: go test -vet=off ./...

  test:wasm:
    desc: Run the tests of the portable packages under js/wasm
    cmd: |
      export GOOS=js GOARCH=wasm
      packages=
      for package in $(go list -e ./core/... ./wasm/...); do
        [[ $package == */core/cmd/* ]] || packages="$packages $package"
      done
      go test -vet=off -exec "node --stack-size=8192 \"$PWD/build/wasmtest.cjs\" \"$(go env GOROOT)\"" $packages

  test:browser:
    desc: Build the site and test it in a browser; arguments after -- go to Playwright
    deps: [build]
    dir: web
    cmds:
      - go run ../build browser -install
      - npm run --silent e2e -- {{.CLI_ARGS}}

  screenshots:
    desc: Take the screenshots of the manual and the README again; arguments after -- go to Playwright
    deps: [build]
    dir: web
    env:
      PACKICE_SCREENSHOTS: "1"
    cmds:
      - go run ../build browser -install
      - npm run --silent e2e -- --grep @manual {{.CLI_ARGS}}

  bench:
    desc: Measure speed and memory on a made-up install; after --, -scale 0.1 makes it smaller
    deps: [build]
    cmd: |
      browser=$(go run ./build browser -install) &&
        go run ./build/bench -site "${PACKICE_DIST:-dist}" -browser "$browser" {{.CLI_ARGS}}

  npm-packages:
    internal: true
    cmd: go run ./build packages

  # Installed, not `go run`: under GOOS=js that would cross-compile the linter itself.
  golangci-lint:
    internal: true
    cmd: GOBIN="$PWD/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v{{.GOLANGCI_LINT_VERSION}}
    status:
      - '[ "$({{.GOLANGCI_LINT}} version --short)" = {{.GOLANGCI_LINT_VERSION}} ]'
