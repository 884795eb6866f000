// Drives the two slaves of `pair` through their C drivers, and prints a line of JSON for each step.
#include <cstdio>
#include <cstdlib>

#include "Vpair.h"
#include "left_driver.h"
#include "right_driver.h"

static Vpair *top;
static uint32_t cycles;

static void tick() {
  top->aclk = 0;
  top->eval();
  top->aclk = 1;
  top->eval();
  cycles++;
}

static void choose(void *context) {
  top->second = context != nullptr;
  top->eval();
}

static uint32_t bus_read(void *context, uint32_t offset) {
  choose(context);
  top->araddr = offset;
  top->arvalid = 1;
  while (!top->arready) tick();
  tick();
  top->arvalid = 0;
  while (!top->rvalid) tick();
  uint32_t value = top->rdata;
  if (top->rresp) std::abort();
  tick();
  return value;
}

static void bus_write(void *context, uint32_t offset, uint32_t value) {
  choose(context);
  top->awaddr = offset;
  top->wdata = value;
  top->awvalid = top->wvalid = 1;
  while (!top->bvalid) {
    bool address_goes = top->awready, data_goes = top->wready;
    tick();
    if (address_goes) top->awvalid = 0;
    if (data_goes) top->wvalid = 0;
  }
  if (top->bresp) std::abort();
  tick();
}

static uint32_t bus_now(void *) { return cycles; }

static void say(const char *step, long long value) { std::printf("{\"%s\": %lld}\n", step, value); }

static void say_error(const char *step, left_error error) {
  std::printf("{\"%s\": \"%s\"}\n", step, left_error_text(error));
}

static void say_result(const char *step, left_error error, const left_result &result) {
  char move[6];
  if (error) return say_error(step, error);
  std::printf("{\"%s\": {\"outcome\": %d, \"score\": %d, \"bestMove\": \"%s\", \"nodes\": %llu}}\n", step,
              result.outcome, result.score, left_move_text(result.best_move, move), (unsigned long long)result.nodes);
}

int main(int, char **argv) {
  const char *fen = argv[1];
  const uint32_t timeout = 100000;
  top = new Vpair;
  tick();
  top->aresetn = 1;

  left_device left;
  left_result result;
  const left_bus left_wires = {bus_read, bus_write, bus_now, nullptr};
  const left_bus crossed = {bus_read, bus_write, bus_now, top};
  say_error("crossed", left_open(&left, &crossed));
  say_error("open", left_open(&left, &left_wires));

  right_device right;
  right_info info;
  const right_bus right_wires = {bus_read, bus_write, bus_now, top};
  if (right_open(&right, &right_wires) || right_hello(&right, timeout, &info)) return 1;
  std::printf("{\"hello\": [\"%016llx\", %d, %d]}\n", (unsigned long long)info.hash, info.max_depth, info.buffer_bytes);

  const left_limits plain = {2, 0, 0, 0}, narrow = {2, -900, -10, 30}, endless = {LEFT_MAX_DEPTH, 0, 0, 0};
  say_result("search", left_search(&left, fen, &plain, timeout, &result), result);
  say_result("narrow", left_search(&left, fen, &narrow, timeout, &result), result);
  say_error("timeOut", left_search(&left, fen, &endless, 200, &result));
  say_result("perft", left_perft(&left, fen, 1, timeout, &result), result);
  say_error("tooDeep", left_perft(&left, fen, LEFT_MAX_DEPTH + 1, timeout, &result));

  left_move_list list;
  say_error("illegal", left_moves(&left, "4k3/4R3/8/8/8/8/8/4K3 w - -", timeout, &list));
  if (left_moves(&left, fen, timeout, &list)) return 1;
  char move[6];
  std::printf("{\"moves\": \"");
  for (size_t index = 0; index < list.count; index++) std::printf("%s ", left_move_text(list.moves[index], move));
  std::printf("\"}\n");

  left_enable_interrupt(&left, 1);
  left_start_search(&left, fen, &endless, timeout);
  say_error("stillSearching", left_wait(&left, 200, &result));
  say("irqWhileSearching", top->irq);
  left_abort(&left, timeout);
  for (int waited = 0; waited < 200 && !top->irq; waited++) tick();
  say("irqAfterAbort", top->irq);
  say_result("aborted", left_wait(&left, timeout, &result), result);
  say("irqAfterReply", top->irq);

  left_start_search(&left, fen, &endless, timeout);
  say_result("replacing", left_perft(&left, fen, 1, timeout, &result), result);
}
