/*
 * A driver for a Cassius core behind AXI4-Lite. It is C99, allocates nothing, and has no global state.
 * A device does one job at a time, and belongs to one thread.
 */
#ifndef CASSIUS_DRIVER_H
#define CASSIUS_DRIVER_H

#include <stddef.h>
#include <stdint.h>

#include "cassius_registers.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CASSIUS_FOREVER 0xffffffffu /* a time-out that never comes */
#define CASSIUS_MAX_MOVES 320       /* a game reaches 218; a composed position can have more */
#define CASSIUS_POSITION_BYTES 35

typedef enum {
  CASSIUS_OK = 0,
  CASSIUS_TIMED_OUT,
  CASSIUS_BAD_FEN,      /* not a FEN, or not a sound position */
  CASSIUS_BAD_ARGUMENT, /* a depth or a window out of range, or no job to wait for */
  CASSIUS_REFUSED,      /* by the core: the side that is not to move is in check */
  CASSIUS_BAD_REPLY,
  CASSIUS_NO_CORE,     /* something else is at this address */
  CASSIUS_OTHER_DESIGN /* the core was not built with this header */
} cassius_error;

/* How to reach the registers, and the time. */
typedef struct {
  uint32_t (*read)(void *context, uint32_t offset);
  void (*write)(void *context, uint32_t offset, uint32_t value);
  /* Counts up in any unit, and may wrap. Time-outs are in that unit. It is called between polls, so it may yield. */
  uint32_t (*now)(void *context);
  void *context;
} cassius_bus;

/* Its fields are the driver's own. */
typedef struct {
  cassius_bus bus;
  uint32_t started, timeout;
  uint8_t epoch, awaited, escaped;
  size_t length;
  uint8_t frame[2 * CASSIUS_MAX_MOVES + 64];
} cassius_device;

typedef struct {
  uint64_t hash;
  uint32_t capabilities;
  uint16_t buffer_bytes;
  uint8_t protocol, cores, max_depth, counter_bits;
} cassius_info;

/* A field left at zero takes its default: the full window if alpha and beta both are, and no node limit. */
typedef struct {
  unsigned depth;
  int16_t alpha, beta;
  uint64_t node_limit;
} cassius_limits;

/* The origin in bits 0-5 (a1 is 0), the target in bits 6-11, and a promotion in bits 12-14; 0 for none. */
typedef uint16_t cassius_move;

typedef struct {
  uint8_t outcome; /* CASSIUS_OUTCOME_DONE, _ABORTED or _NODE_LIMIT */
  int16_t score;   /* centipawns for the side to move */
  cassius_move best_move;
  uint64_t nodes; /* for perft, the leaves */
  uint64_t moves_made, cycles;
} cassius_result;

typedef struct {
  size_t count;
  cassius_move moves[CASSIUS_MAX_MOVES];
} cassius_move_list;

/* Checks that the core is this header's, resets it, and disables its interrupt. */
cassius_error cassius_open(cassius_device *device, const cassius_bus *bus);

/* Each of these replaces any job in progress, and gives up its own after the time-out. */
cassius_error cassius_hello(cassius_device *device, uint32_t timeout, cassius_info *info);
cassius_error cassius_moves(cassius_device *device, const char *fen, uint32_t timeout, cassius_move_list *list);
cassius_error cassius_perft(cassius_device *device, const char *fen, unsigned depth, uint32_t timeout,
                            cassius_result *result);
cassius_error cassius_search(cassius_device *device, const char *fen, const cassius_limits *limits,
                             uint32_t timeout, cassius_result *result);

/* These only send the request, and cassius_wait gets the result. */
cassius_error cassius_start_perft(cassius_device *device, const char *fen, unsigned depth, uint32_t timeout);
cassius_error cassius_start_search(cassius_device *device, const char *fen, const cassius_limits *limits,
                                   uint32_t timeout);

/* After a time-out the job goes on, and this may be called again. With a time-out of 0 it reads what is there. */
cassius_error cassius_wait(cassius_device *device, uint32_t timeout, cassius_result *result);

/* Stops the job that was started. cassius_wait then gives the best that it had found. */
cassius_error cassius_abort(cassius_device *device, uint32_t timeout);

/* While it is enabled, irq is high whenever there is something for cassius_wait to read. */
void cassius_enable_interrupt(cassius_device *device, int enabled);

/* Writes a move in UCI notation, or "0000" for none, and returns `text`. */
char *cassius_move_text(cassius_move move, char text[6]);

const char *cassius_error_text(cassius_error error);

/* A position as a request holds it. The two move counters of the FEN are optional. */
cassius_error cassius_pack_fen(const char *fen, uint8_t packed[CASSIUS_POSITION_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
