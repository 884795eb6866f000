// Pokes, steps and peeks any Verilated circuit, through a wrapper that gathers its ports into the vectors
// `inputs` and `outputs`. Both are wider than 64 bits, so Verilator always makes them arrays of words.
// Build it with `--prefix Vtop`. circuit_bench.v is its twin for Icarus.
//
//   an order   EDGES INPUTS      on standard input: a count in decimal, then the inputs in binary
//   a report   @bench OUTPUTS    on standard output, in binary, after that many rising edges of the clock
#include <cstdio>

#include "Vtop.h"

int main() {
  VerilatedContext context;
  Vtop top(&context);
  const int inputBits = 8 * sizeof top.inputs;
  const int outputBits = 8 * sizeof top.outputs;

  for (unsigned long edges; std::scanf("%lu ", &edges) == 1 && !context.gotFinish();) {
    for (int bit = inputBits - 1; bit >= 0; bit--) {
      top.inputs[bit / 32] = top.inputs[bit / 32] << 1 | (std::getchar() == '1');
    }
    top.clk = 0;
    top.eval();
    for (; edges > 0; edges--) {
      top.clk = 1;
      top.eval();
      top.clk = 0;
      top.eval();
    }
    std::fputs("\n@bench ", stdout);
    for (int bit = outputBits - 1; bit >= 0; bit--) std::putchar('0' + (top.outputs[bit / 32] >> bit % 32 & 1));
    std::putchar('\n');
    std::fflush(stdout);
  }
  top.final();
  return 0;
}
