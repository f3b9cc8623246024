version: "2"

run:
  # Two checkouts may be linted at once.
  allow-parallel-runners: true

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports run one way: formats <- mount and datadir <- workspace <- the command and wasm/api.
    depguard:
      rules:
        portable-core:
          files: ["**/core/**"]
          deny:
            - { pkg: syscall/js, desc: core is portable; the browser's edge is in wasm }
            - { pkg: net/http, desc: core never uses the network }
            - { pkg: github.com/a-h/templ, desc: markup belongs in web/pages }
            - { pkg: github.com/packice/packice/wasm, desc: core does not know its callers }
            - { pkg: github.com/packice/packice/web, desc: core does not know its callers }
            - { pkg: github.com/packice/packice/build, desc: core does not know its callers }
        glacier:
          files: ["**/core/glacier/**"]
          deny:
            - { pkg: github.com/packice/packice/core/c4, desc: the engines meet only in workspace }
            - { pkg: github.com/packice/packice/core/workspace, desc: workspace is built on the engines }
        c4:
          files: ["**/core/c4/**"]
          deny:
            - { pkg: github.com/packice/packice/core/glacier, desc: the engines meet only in workspace }
            - { pkg: github.com/packice/packice/core/workspace, desc: workspace is built on the engines }
        formats:
          files:
            - "**/core/glacier/{envelope,hashlist,packagedef,resid,rpkg,rrid}/**"
            - "**/core/c4/pak/**"
          deny:
            - { pkg: github.com/packice/packice/core/glacier/mount, desc: a format knows nothing of precedence }
            - { pkg: github.com/packice/packice/core/c4/datadir, desc: a format knows nothing of precedence }

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
