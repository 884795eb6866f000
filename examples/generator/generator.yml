# Copy this file to .github/workflows/ in a repository that has Cassius among its devDependencies.
name: Move generator

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: sudo apt-get update && sudo apt-get install -y verilator

      - name: The built-in suite
        run: |
          npx --no cassius cosim --part generator --filelist files.f --top adaptor \
            --junit reports/suite.xml --summary "$GITHUB_STEP_SUMMARY" --waveforms reports

      - name: New positions
        run: |
          npx --no cassius cosim --part generator --filelist files.f --top adaptor \
            --random 10000 --seed "$GITHUB_RUN_NUMBER" \
            --junit reports/random.xml --summary "$GITHUB_STEP_SUMMARY" --waveforms reports

      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: generator-reports
          path: reports
