name: sprag lint
description: Checks Korean or Bernese German prose, and annotates a pull request's own lines first.
branding:
  icon: edit-3
  color: blue

inputs:
  packs:
    description: The packs to lint with, separated by spaces.
    default: korean
  paths:
    description: Files and folders to check, one on each line.
    default: .
  since:
    description: Lines changed since this branch, tag or commit are new. By default, the event decides.
    default: ""
  old-lines:
    description: What errors on older lines do. One of warn, ignore and fail.
    default: warn
  baseline:
    description: A file from --write-baseline, whose findings are hidden.
    default: ""
  strict:
    description: If true, every finding is an error.
    default: "false"
  errors-only:
    description: If true, advice is left out.
    default: "false"
  working-directory:
    description: The root of the checkout, if actions/checkout was given a path.
    default: .

runs:
  using: composite
  # An input may hold a stranger's branch name. So each goes into a variable, never into a script.
  steps:
    - name: Install sprag
      shell: bash
      run: sh "$GITHUB_ACTION_PATH/packaging/action/install.sh" "$RUNNER_TEMP/sprag-action"
    - name: Lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PACKS: ${{ inputs.packs }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_OLD_LINES: ${{ inputs.old-lines }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_ERRORS_ONLY: ${{ inputs.errors-only }}
      run: |
        "$RUNNER_TEMP/sprag-action/bin/python" -I "$GITHUB_ACTION_PATH/packaging/action/annotate.py"
