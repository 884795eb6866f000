// Clocks a Verilated core and moves bytes through its two AXI-Stream ports, many cycles for each order.
// Build it with `--prefix Vtop`, so that any top module will do. core_bench.v is its twin for Icarus.
//
//   arguments  +seed=N +stall=N   each port stalls in N of 256 cycles; the seed also sets the initial state
//   an order   RESET REPLIES CYCLES COUNT BYTE...   in hexadecimal, on standard input
//   a report   @bench CYCLES FAULT BYTES            on standard output; FAULT is always `-` here
//
// An order resets the core if asked, queues its bytes, and runs until REPLIES frames have come out or
// CYCLES have passed.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <string>

#include "Vtop.h"
#include "verilated.h"

namespace {

constexpr uint8_t FRAME_END = 0xc0;

class Harness {
 public:
  Harness(VerilatedContext& context, uint32_t seed, uint32_t stall)
      : context_(context), core_(&context), noise_(seed), stall_(stall) {}

  ~Harness() { core_.final(); }

  bool serveOrder() {
    unsigned reset, replies, limit, count, byte;
    if (std::scanf("%x %x %x %x", &reset, &replies, &limit, &count) != 4) return false;
    if (reset) resetCore();
    for (; count > 0 && std::scanf("%x", &byte) == 1; count--) pending_.push_back(byte);

    unsigned cycles = 0;
    received_.clear();
    for (frames_ = 0; frames_ < replies && cycles < limit; cycles++) {
      runCycle();
      if (context_.gotFinish()) return false;
    }
    std::printf("\n@bench %x - %s\n", cycles + reset, received_.c_str());
    return std::fflush(stdout) == 0;
  }

 private:
  void resetCore() {
    pending_.clear();
    offering_ = inFrame_ = false;
    core_.s_axis_tvalid = core_.m_axis_tready = core_.s_axis_tdata = 0;
    core_.rst = 1;
    setClock(0);
    setClock(1);
    core_.rst = 0;
  }

  void runCycle() {
    if (stall_) stirNoise();
    // Once offered, a byte stays until it is taken.
    offering_ = offering_ || (!pending_.empty() && (noise_ & 0xff) >= stall_);
    core_.s_axis_tvalid = offering_;
    core_.s_axis_tdata = offering_ ? pending_.front() : noise_ >> 24;
    core_.m_axis_tready = (noise_ >> 8 & 0xff) >= stall_;
    setClock(0);
    if (offering_ && core_.s_axis_tready) {
      pending_.pop_front();
      offering_ = false;
    }
    if (core_.m_axis_tvalid && core_.m_axis_tready) receive(core_.m_axis_tdata);
    setClock(1);
  }

  void receive(uint8_t byte) {
    static const char digits[] = "0123456789abcdef";
    received_ += {digits[byte >> 4], digits[byte & 15]};
    if (inFrame_ && byte == FRAME_END) frames_++;
    inFrame_ = byte != FRAME_END;
  }

  void setClock(bool level) {
    core_.clk = level;
    core_.eval();
  }

  // Marsaglia's xorshift, as in every other bench, so that a seed stalls the same cycles everywhere.
  void stirNoise() {
    noise_ ^= noise_ << 13;
    noise_ ^= noise_ >> 17;
    noise_ ^= noise_ << 5;
  }

  VerilatedContext& context_;
  Vtop core_;
  uint32_t noise_;
  const uint32_t stall_;
  std::deque<uint8_t> pending_;
  std::string received_;
  unsigned frames_ = 0;
  bool offering_ = false;
  bool inFrame_ = false;
};

uint32_t numberArgument(VerilatedContext& context, const char* name, uint32_t fallback) {
  const char* text = std::strchr(context.commandArgsPlusMatch(name), '=');
  return text ? std::strtoul(text + 1, nullptr, 10) : fallback;
}

}  // namespace

int main(int argc, char** argv) {
  VerilatedContext context;
  context.commandArgs(argc, argv);
  const uint32_t seed = numberArgument(context, "seed=", 1);
  context.randReset(2);
  // Verilator takes a seed of 0 from the clock, and none above 2^31 - 1.
  context.randSeed(seed % 0x7fffffff + 1);

  Harness harness(context, seed, numberArgument(context, "stall=", 0));
  while (harness.serveOrder()) {
  }
  return 0;
}
