version: "2"

linters:
  default: standard
  enable: [gocritic, misspell, revive, unconvert, unparam]
  settings:
    misspell:
      locale: UK
      mode: restricted # comments only: identifiers follow Go's and WebGPU's spelling
      ignore-rules: [artifacts, color, colors, gray] # comments name those identifiers

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
