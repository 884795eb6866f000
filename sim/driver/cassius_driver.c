/* The protocol of the core, over its request and reply registers. Each job has an epoch of its own. */
#include "cassius_driver.h"

#include <string.h>

enum { SLIP_END = 0xc0, SLIP_ESCAPE = 0xdb, SLIP_ESCAPED_END = 0xdc, SLIP_ESCAPED_ESCAPE = 0xdd };
enum { TAG = 1, REQUEST_HEAD = 3, REPLY_HEAD = 4, CRC_BYTES = 4, HELLO_BYTES = 18, RESULT_BYTES = 28 };
/* A job's payload: flags, position, depth, root ply, alpha, beta, node limit, history count. */
enum { AT_DEPTH = 1 + CASSIUS_POSITION_BYTES, AT_ALPHA = AT_DEPTH + 2, SEARCH_BYTES = AT_ALPHA + 13 };

static uint32_t read_register(const cassius_device *device, uint32_t offset) {
  return device->bus.read(device->bus.context, offset);
}

static void write_register(const cassius_device *device, uint32_t offset, uint32_t value) {
  device->bus.write(device->bus.context, offset, value);
}

static void start_timer(cassius_device *device, uint32_t timeout) {
  device->started = device->bus.now(device->bus.context);
  device->timeout = timeout;
}

static int is_late(const cassius_device *device) {
  uint32_t spent = device->bus.now(device->bus.context) - device->started;
  return device->timeout != CASSIUS_FOREVER && spent >= device->timeout;
}

static uint64_t number_at(const uint8_t *bytes, size_t size) {
  uint64_t value = 0;
  while (size-- > 0) value = value << 8 | bytes[size];
  return value;
}

static void put_number(uint8_t *bytes, size_t size, uint64_t value) {
  for (; size > 0; size--, value >>= 8) *bytes++ = (uint8_t)value;
}

static uint32_t crc_of(const uint8_t *bytes, size_t size) {
  uint32_t crc = 0xffffffffu;
  while (size-- > 0) {
    crc ^= *bytes++;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320u : 0);
  }
  return ~crc;
}

static void reset_core(cassius_device *device) {
  write_register(device, CASSIUS_REG_CONTROL, CASSIUS_CONTROL_RESET);
  device->awaited = device->escaped = 0;
  device->length = 0;
}

static cassius_error send_request(cassius_device *device, uint8_t kind, const uint8_t *payload, size_t size) {
  uint8_t body[REQUEST_HEAD + SEARCH_BYTES + CRC_BYTES], wire[2 * sizeof body + 5];
  size_t length = 0;
  body[0] = kind;
  body[1] = TAG;
  body[2] = device->epoch;
  if (size > 0) memcpy(body + REQUEST_HEAD, payload, size);
  size += REQUEST_HEAD;
  put_number(body + size, CRC_BYTES, crc_of(body, size));

  wire[length++] = SLIP_END;
  for (size_t index = 0; index < size + CRC_BYTES; index++) {
    uint8_t byte = body[index];
    if (byte == SLIP_END || byte == SLIP_ESCAPE) {
      wire[length++] = SLIP_ESCAPE;
      byte = byte == SLIP_END ? SLIP_ESCAPED_END : SLIP_ESCAPED_ESCAPE;
    }
    wire[length++] = byte;
  }
  /* Empty frames mean nothing, so they can fill the last word. */
  do wire[length++] = SLIP_END;
  while (length % 4 != 0);

  for (size_t index = 0; index < length; index += 4) {
    while (!(read_register(device, CASSIUS_REG_STATUS) & CASSIUS_STATUS_REQUEST_ROOM)) {
      if (is_late(device)) return CASSIUS_TIMED_OUT;
    }
    write_register(device, CASSIUS_REG_REQUEST, (uint32_t)number_at(wire + index, 4));
  }
  return CASSIUS_OK;
}

static cassius_error start(cassius_device *device, uint8_t kind, const uint8_t *payload, size_t size) {
  /* Replies that nobody waits for would pile up, and hold up the core. */
  if (device->awaited) reset_core(device);
  device->epoch++;
  device->awaited = (uint8_t)(kind | CASSIUS_KIND_REPLY);
  return send_request(device, kind, payload, size);
}

/* Gives the length of the frame that this byte ends, or 0. */
static size_t take_byte(cassius_device *device, uint8_t byte) {
  size_t length = device->length;
  int was_escaped = device->escaped;
  device->escaped = byte == SLIP_ESCAPE;
  if (byte == SLIP_END) {
    device->length = 0;
    return length;
  }
  if (was_escaped) byte = byte == SLIP_ESCAPED_END ? SLIP_END : SLIP_ESCAPE;
  if (!device->escaped) device->frame[device->length++] = byte;
  return 0;
}

/* Reads until the awaited reply is in the frame, and gives the size of its payload. */
static cassius_error receive(cassius_device *device, size_t *size) {
  const uint8_t *frame = device->frame;
  size_t length = 0;
  /* The bytes are counted, so that a bus that reads the same for ever cannot hang us. */
  for (size_t taken = 0; length == 0;) {
    uint32_t word = read_register(device, CASSIUS_REG_REPLY);
    if (!(word & CASSIUS_REPLY_VALID)) {
      if (is_late(device)) return CASSIUS_TIMED_OUT;
    } else if (device->length == sizeof device->frame || ++taken > 2 * sizeof device->frame) {
      return CASSIUS_BAD_REPLY;
    } else {
      length = take_byte(device, (uint8_t)word);
    }
  }
  if (length < REPLY_HEAD + CRC_BYTES) return CASSIUS_BAD_REPLY;
  length -= CRC_BYTES;
  if (number_at(frame + length, CRC_BYTES) != crc_of(frame, length)) return CASSIUS_BAD_REPLY;
  if (frame[0] != device->awaited || frame[1] != TAG || frame[2] != device->epoch) return CASSIUS_BAD_REPLY;
  device->awaited = 0;
  *size = length - REPLY_HEAD;
  return frame[3] > CASSIUS_OUTCOME_NODE_LIMIT ? CASSIUS_REFUSED : CASSIUS_OK;
}

static cassius_error receive_result(cassius_device *device, cassius_result *result) {
  const uint8_t *payload = device->frame + REPLY_HEAD;
  size_t size = 0;
  cassius_error error = receive(device, &size);
  if (error) return error;
  if (size < RESULT_BYTES) return CASSIUS_BAD_REPLY;
  result->outcome = device->frame[3];
  result->score = (int16_t)((int32_t)(number_at(payload, 2) ^ 0x8000) - 0x8000);
  result->best_move = (cassius_move)number_at(payload + 2, 2);
  result->nodes = number_at(payload + 4, 8);
  result->moves_made = number_at(payload + 12, 8);
  result->cycles = number_at(payload + 20, 8);
  return CASSIUS_OK;
}

/* Ends a call that waits: a job that has no answer is given up. */
static cassius_error finish(cassius_device *device, cassius_error error) {
  if (error == CASSIUS_TIMED_OUT || error == CASSIUS_BAD_REPLY) reset_core(device);
  return error;
}

static cassius_error pack_job(const char *fen, unsigned depth, uint8_t payload[SEARCH_BYTES]) {
  if (depth > CASSIUS_MAX_DEPTH) return CASSIUS_BAD_ARGUMENT;
  memset(payload, 0, SEARCH_BYTES);
  payload[AT_DEPTH] = (uint8_t)depth;
  return cassius_pack_fen(fen, payload + 1);
}

cassius_error cassius_open(cassius_device *device, const cassius_bus *bus) {
  memset(device, 0, sizeof *device);
  device->bus = *bus;
  if (read_register(device, CASSIUS_REG_ID) != CASSIUS_ID) return CASSIUS_NO_CORE;
  if (read_register(device, CASSIUS_REG_HASH_LOW) != CASSIUS_HASH_LOW) return CASSIUS_OTHER_DESIGN;
  if (read_register(device, CASSIUS_REG_HASH_HIGH) != CASSIUS_HASH_HIGH) return CASSIUS_OTHER_DESIGN;
  cassius_enable_interrupt(device, 0);
  reset_core(device);
  return CASSIUS_OK;
}

cassius_error cassius_hello(cassius_device *device, uint32_t timeout, cassius_info *info) {
  const uint8_t *payload = device->frame + REPLY_HEAD;
  size_t size = 0;
  start_timer(device, timeout);
  cassius_error error = start(device, CASSIUS_KIND_HELLO, NULL, 0);
  if (!error) error = receive(device, &size);
  if (error) return finish(device, error);
  if (size < HELLO_BYTES) return CASSIUS_BAD_REPLY;
  info->protocol = payload[0];
  info->hash = number_at(payload + 1, 8);
  info->capabilities = (uint32_t)number_at(payload + 9, 4);
  info->cores = payload[13];
  info->buffer_bytes = (uint16_t)number_at(payload + 14, 2);
  info->max_depth = payload[16];
  info->counter_bits = payload[17];
  return CASSIUS_OK;
}

cassius_error cassius_moves(cassius_device *device, const char *fen, uint32_t timeout, cassius_move_list *list) {
  uint8_t payload[SEARCH_BYTES];
  size_t size = 0;
  cassius_result unused;
  /* A perft refuses a position whose other side is in check, and a list of moves does not. */
  cassius_error error = cassius_perft(device, fen, 0, timeout, &unused);
  if (!error) error = pack_job(fen, 0, payload);
  if (!error) error = start(device, CASSIUS_KIND_MOVES, payload, AT_DEPTH);
  if (!error) error = receive(device, &size);
  if (error) return finish(device, error);
  for (list->count = 0; list->count < CASSIUS_MAX_MOVES && 2 * list->count + 2 <= size; list->count++) {
    list->moves[list->count] = (cassius_move)number_at(device->frame + REPLY_HEAD + 2 * list->count, 2);
    if (list->moves[list->count] == 0) return CASSIUS_OK;
  }
  return CASSIUS_BAD_REPLY;
}

cassius_error cassius_start_perft(cassius_device *device, const char *fen, unsigned depth, uint32_t timeout) {
  uint8_t payload[SEARCH_BYTES];
  cassius_error error = pack_job(fen, depth, payload);
  if (error) return error;
  start_timer(device, timeout);
  return finish(device, start(device, CASSIUS_KIND_PERFT, payload, AT_DEPTH + 1));
}

cassius_error cassius_start_search(cassius_device *device, const char *fen, const cassius_limits *limits,
                                   uint32_t timeout) {
  uint8_t payload[SEARCH_BYTES];
  int is_full = limits->alpha == 0 && limits->beta == 0;
  int alpha = is_full ? -CASSIUS_INFINITE : limits->alpha, beta = is_full ? CASSIUS_INFINITE : limits->beta;
  if (alpha < -CASSIUS_INFINITE || alpha >= beta) return CASSIUS_BAD_ARGUMENT;
  cassius_error error = pack_job(fen, limits->depth, payload);
  if (error) return error;
  put_number(payload + AT_ALPHA, 2, (uint16_t)alpha);
  put_number(payload + AT_ALPHA + 2, 2, (uint16_t)beta);
  put_number(payload + AT_ALPHA + 4, 8, limits->node_limit);
  start_timer(device, timeout);
  return finish(device, start(device, CASSIUS_KIND_SEARCH, payload, SEARCH_BYTES));
}

cassius_error cassius_perft(cassius_device *device, const char *fen, unsigned depth, uint32_t timeout,
                            cassius_result *result) {
  cassius_error error = cassius_start_perft(device, fen, depth, timeout);
  return error ? error : finish(device, receive_result(device, result));
}

cassius_error cassius_search(cassius_device *device, const char *fen, const cassius_limits *limits,
                             uint32_t timeout, cassius_result *result) {
  cassius_error error = cassius_start_search(device, fen, limits, timeout);
  return error ? error : finish(device, receive_result(device, result));
}

cassius_error cassius_wait(cassius_device *device, uint32_t timeout, cassius_result *result) {
  if (!device->awaited) return CASSIUS_BAD_ARGUMENT;
  start_timer(device, timeout);
  cassius_error error = receive_result(device, result);
  return error == CASSIUS_TIMED_OUT ? error : finish(device, error);
}

cassius_error cassius_abort(cassius_device *device, uint32_t timeout) {
  if (!device->awaited) return CASSIUS_OK;
  start_timer(device, timeout);
  return send_request(device, CASSIUS_KIND_ABORT, NULL, 0);
}

void cassius_enable_interrupt(cassius_device *device, int enabled) {
  write_register(device, CASSIUS_REG_INTERRUPT, enabled ? CASSIUS_INTERRUPT_ENABLE : 0);
}

char *cassius_move_text(cassius_move move, char text[6]) {
  static const char promotions[8] = {0, 0, 'n', 'b', 'r', 'q', 0, 0};
  for (int place = 0; place < 4; place++) {
    text[place] = move ? (place % 2 ? "12345678" : "abcdefgh")[move >> 3 * place & 7] : '0';
  }
  text[4] = promotions[move >> 12 & 7];
  text[5] = '\0';
  return text;
}

const char *cassius_error_text(cassius_error error) {
  switch (error) {
    case CASSIUS_OK: return "no error";
    case CASSIUS_TIMED_OUT: return "the core did not answer in time";
    case CASSIUS_BAD_FEN: return "not the FEN of a sound position";
    case CASSIUS_BAD_ARGUMENT: return "a depth or a window is out of range, or no job was started";
    case CASSIUS_REFUSED: return "the side that is not to move is in check";
    case CASSIUS_BAD_REPLY: return "the core's reply breaks the protocol";
    case CASSIUS_NO_CORE: return "no Cassius core is at this address";
    case CASSIUS_OTHER_DESIGN: return "the core was built from another design";
  }
  return "unknown error";
}
