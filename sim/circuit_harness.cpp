// Pokes, steps and peeks any Verilated circuit, through a wrapper that gathers its ports into the vectors
// `inputs` and `outputs`. Both are wider than 64 bits, so Verilator always makes them arrays of words.
// Build it with `--prefix Vtop`. circuit_bench.v is its twin for Icarus.
//
//   an order   EDGES COUNT PLACE... INPUTS    on standard input: decimal numbers, then the inputs in binary
//   a report   @bench EDGES OUTPUTS           on standard output, after that many rising edges of the clock
//
// It stops short of the ordered edges after one that leaves any of the COUNT outputs at those places high.
#include <cstdio>
#include <vector>

#include "Vtop.h"

int main() {
  VerilatedContext context;
  Vtop top(&context);
  const int inputBits = 8 * sizeof top.inputs;
  const int outputBits = 8 * sizeof top.outputs;
  const auto output = [&top](int bit) { return top.outputs[bit / 32] >> bit % 32 & 1; };

  for (unsigned long most, count; std::scanf("%lu %lu ", &most, &count) == 2 && !context.gotFinish();) {
    std::vector<int> watched(count);
    for (int &place : watched) {
      if (std::scanf("%d ", &place) != 1) return 1;
    }
    for (int bit = inputBits - 1; bit >= 0; bit--) {
      top.inputs[bit / 32] = top.inputs[bit / 32] << 1 | (std::getchar() == '1');
    }
    top.clk = 0;
    top.eval();
    unsigned long edges = 0;
    for (bool isHigh = false; edges < most && !isHigh; edges++) {
      top.clk = 1;
      top.eval();
      top.clk = 0;
      top.eval();
      for (int place : watched) isHigh |= output(place);
    }
    std::printf("\n@bench %lu ", edges);
    for (int bit = outputBits - 1; bit >= 0; bit--) std::putchar('0' + output(bit));
    std::putchar('\n');
    std::fflush(stdout);
  }
  top.final();
  return 0;
}
