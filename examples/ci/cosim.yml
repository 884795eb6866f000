# Copy this file to .github/workflows/ in a repository that has Cassius among its devDependencies.
name: Co-simulation

on: [push, pull_request]

permissions:
  contents: read

jobs:
  cosim:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      WRAPPER: --rtl core --top chess_wrapper --filelist rtl/wrapper.f --define REGISTER_REPLIES
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: sudo apt-get update && sudo apt-get install -y iverilog verilator

      # Leave this step out if the core's Verilog is committed: it is then checked as it stands.
      - name: Emit the core
        run: npx --no cassius emit --out core

      - name: The default suite, with coverage
        run: |
          read -ra wrapper <<< "$WRAPPER"
          npx --no cassius cosim "${wrapper[@]}" --coverage \
            --junit reports/suite.xml --summary "$GITHUB_STEP_SUMMARY" --waveforms reports

      - name: New positions, from a random initial state
        run: |
          read -ra wrapper <<< "$WRAPPER"
          npx --no cassius cosim "${wrapper[@]}" --device verilator --random 2000 --seed "$GITHUB_RUN_NUMBER" \
            --junit reports/random.xml --summary "$GITHUB_STEP_SUMMARY" --waveforms reports

      - name: No X on any output
        run: |
          read -ra wrapper <<< "$WRAPPER"
          npx --no cassius cosim "${wrapper[@]}" --device icarus --random 10 --depth 1 \
            --junit reports/icarus.xml --summary "$GITHUB_STEP_SUMMARY" --waveforms reports

      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: cosim-reports
          path: reports
