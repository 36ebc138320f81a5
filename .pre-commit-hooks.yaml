- id: sprag-korean
  name: sprag korean lint
  description: Checks Korean prose in documents, comments and strings.
  entry: sprag korean lint --skip-ignored
  args: ["--"]  # A file's name may start with a dash.
  language: python
  types: [text]
  require_serial: true

- id: sprag-bern
  name: sprag bern lint
  description: Checks Swiss German passages for forms that are not Bernese.
  entry: sprag bern lint --skip-ignored
  args: ["--"]  # A file's name may start with a dash.
  language: python
  types: [text]
  require_serial: true

- id: sprag-audit
  name: sprag audit
  description: Checks that Claude Code will load a project's settings and run their hooks.
  entry: sprag audit
  language: python
  files: (^|/)\.claude/settings(\.local)?\.json$
