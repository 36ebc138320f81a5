name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # The tests look for the `sprag` program beside Python, as in a virtual environment.
      - name: Install
        env:
          PROGRAMS: ${{ runner.os == 'Windows' && '.venv/Scripts' || '.venv/bin' }}
        run: |
          python -m venv .venv
          "$PROGRAMS/python" -P -m pip install --upgrade 'pip>=25.1'
          "$PROGRAMS/python" -P -m pip install --editable . --group dev
      # Not bash, which would put Git's Unix programs on PATH. Most users on Windows lack them.
      - name: Test
        shell: pwsh
        run: |
          $env:TEST_POWERSHELL = (Get-Process -Id $PID).Path
          $programs = if ($IsWindows) { '.venv/Scripts' } else { '.venv/bin' }
          & "$programs/python" -P -m pytest -q --numprocesses auto
