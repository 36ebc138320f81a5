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

- id: sprag-korean-new-lines
  name: sprag korean lint (new lines)
  description: Checks Korean prose, and reports only the lines that you add or change.
  entry: sprag korean lint --skip-ignored --since HEAD --pre-commit
  args: ["--"]  # A file's name may start with a dash.
  language: python
  types: [text]
  exclude: &messages (^|/)(COMMIT_EDITMSG|MERGE_MSG)$  # which pre-commit names in other stages
  require_serial: true

- id: sprag-bern-new-lines
  name: sprag bern lint (new lines)
  description: Checks Swiss German passages, and reports only the lines that you add or change.
  entry: sprag bern lint --skip-ignored --since HEAD --pre-commit
  args: ["--"]  # A file's name may start with a dash.
  language: python
  types: [text]
  exclude: *messages
  require_serial: true

- id: sprag-korean-commit-msg
  name: sprag korean lint (commit message)
  description: Checks Korean prose in the commit message.
  entry: sprag korean lint --commit-message
  language: python
  stages: [commit-msg]

- id: sprag-bern-commit-msg
  name: sprag bern lint (commit message)
  description: Checks Swiss German in the commit message for forms that are not Bernese.
  entry: sprag bern lint --commit-message
  language: python
  stages: [commit-msg]
