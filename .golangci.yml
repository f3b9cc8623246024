version: "2"

run:
  # Two checkouts may be linted at once.
  allow-parallel-runners: true

linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, gocritic, lll, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
    rules:
      - { path: core/internal/base/property/property.go, linters: [forbidigo] }
      # An example's output must stand as it is printed.
      - { path: example_test.go, source: "^\t// ", linters: [lll] }
  settings:
    lll: { line-length: 120, tab-width: 4 }
    forbidigo:
      forbid:
        - { pattern: ^rapid\.Check$, msg: "use property.Check, which is seeded" }
    # Imports run one way: base <- the engines <- format <- game <- query <- write <- screen <- the fronts.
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
        below-the-application:
          files: ["**/core/{glacier,c4,fault,filetree,finding,words,internal/base}/**"]
          list-mode: lax
          allow: [github.com/packice/packice/core/internal/base]
          deny:
            - { pkg: github.com/packice/packice/core/internal, desc: formats use only the plumbing in internal/base }
            - { pkg: github.com/packice/packice/core/workspace, desc: workspace is built on the engines }
            - { pkg: github.com/packice/packice/core/page, desc: the page is built on the engines }
        sample:
          files: ["**/core/sample/**"]
          list-mode: lax
          allow:
            - github.com/packice/packice/core/internal/base
            - github.com/packice/packice/core/internal/format
            - github.com/packice/packice/core/internal/game
          deny:
            - { pkg: github.com/packice/packice/core/internal, desc: made-up games use only the writers and the deploy }
        glacier:
          files: ["**/core/glacier/**"]
          deny:
            - { pkg: github.com/packice/packice/core/c4, desc: the engines meet only in the application }
        c4:
          files: ["**/core/c4/**"]
          deny:
            - { pkg: github.com/packice/packice/core/glacier, desc: the engines meet only in the application }
        formats:
          files:
            - "**/core/glacier/{envelope,hashlist,packagedef,resid,rpkg,rrid}/**"
            - "**/core/c4/pak/**"
          deny:
            - { pkg: github.com/packice/packice/core/glacier/mount, desc: a format knows nothing of precedence }
            - { pkg: github.com/packice/packice/core/c4/datadir, desc: a format knows nothing of precedence }
        application:
          files: ["**/core/internal/**"]
          deny:
            - { pkg: github.com/packice/packice/core/workspace, desc: the library delegates to the application }
            - { pkg: github.com/packice/packice/core/page, desc: the door is built on the application }
        screen-is-the-page-alone:
          files: ["**/core/{internal,workspace,cmd}/**", "!**/core/internal/screen/**"]
          deny:
            - { pkg: github.com/packice/packice/core/internal/screen, desc: paging and captions are for the page alone }
        format:
          files: ["**/core/internal/format/**", "!$test"]
          deny:
            - { pkg: github.com/packice/packice/core/glacier/mount, desc: a format knows nothing of a mount }
            - { pkg: github.com/packice/packice/core/c4/datadir, desc: a format knows nothing of a mount }
            - { pkg: github.com/packice/packice/core/internal/game, desc: a format knows nothing of a game }
            - { pkg: github.com/packice/packice/core/internal/query, desc: queries are built on the formats }
            - { pkg: github.com/packice/packice/core/internal/write, desc: writing is built on the formats }
        game:
          files: ["**/core/internal/game/**"]
          deny:
            - { pkg: github.com/packice/packice/core/internal/query, desc: queries are built on the game }
            - { pkg: github.com/packice/packice/core/internal/write, desc: writing is built on the game }
        query:
          files: ["**/core/internal/query/**"]
          deny:
            - { pkg: github.com/packice/packice/core/internal/write, desc: a query changes nothing }
        wasm:
          files: ["**/wasm/**", "!$test", "!**/wasm/bench/**"]
          list-mode: lax
          allow:
            - github.com/packice/packice/core/page
            - github.com/packice/packice/core/fault
            - github.com/packice/packice/core/glacier/bulk
          deny:
            - { pkg: github.com/packice/packice/core, desc: wasm reaches Packice through core/page }

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
